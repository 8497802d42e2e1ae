// A main with helpers around a kernel whose sizes are open, and which times itself.
func.func private @rtclock() -> f64
func.func private @printFlops(f64)
func.func private @printMemrefF32(memref<*xf32>)

func.func @filled(%m: index, %n: index, %v: f32) -> memref<?x?xf32> {
  %x = memref.alloc(%m, %n) : memref<?x?xf32>
  linalg.fill ins(%v : f32) outs(%x : memref<?x?xf32>)
  return %x : memref<?x?xf32>
}
func.func @copy(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  linalg.copy ins(%from : memref<?x?xf32>) outs(%to : memref<?x?xf32>)
  return
}
func.func @show(%x: memref<?x?xf32>) {
  %u = memref.cast %x : memref<?x?xf32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  return
}
func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>, %times: index) {
  %start = call @rtclock() : () -> f64
  affine.for %i = 0 to %times {
    linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  }
  %end = call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  call @printFlops(%seconds) : (f64) -> ()
  call @show(%c) : (memref<?x?xf32>) -> ()
  return
}
func.func @main() -> i32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.muli %c2, %c3 : index
  %one = arith.constant 1.0 : f32
  %a = call @filled(%c2, %c3, %one) : (index, index, f32) -> memref<?x?xf32>
  %b = call @filled(%c3, %c6, %one) : (index, index, f32) -> memref<?x?xf32>
  %c = call @filled(%c2, %c6, %one) : (index, index, f32) -> memref<?x?xf32>
  %old = memref.alloc(%c2, %c6) : memref<?x?xf32>
  call @copy(%c, %old) : (memref<?x?xf32>, memref<?x?xf32>) -> ()
  call @show(%old) : (memref<?x?xf32>) -> ()
  call @matmul(%a, %b, %c, %c2) : (memref<?x?xf32>, memref<?x?xf32>, memref<?x?xf32>, index) -> ()
  call @show(%c) : (memref<?x?xf32>) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
