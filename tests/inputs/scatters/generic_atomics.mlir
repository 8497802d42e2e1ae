// Updates that no instruction makes, up to a count that is known only at run time.
func.func @f(%count: index, %at: memref<300xindex>, %x: memref<300xf64>, %k: memref<300xi64>,
             %y: memref<300xbf16>, %most: memref<40xf64>, %product: memref<40xi64>,
             %sum: memref<40xbf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %count step %c1 {
    %b = memref.load %at[%i] : memref<300xindex>
    %v = memref.load %x[%i] : memref<300xf64>
    %old = memref.generic_atomic_rmw %most[%b] : memref<40xf64> {
    ^bb0(%now: f64):
      %greater = arith.maxnumf %now, %v : f64
      memref.atomic_yield %greater : f64
    }
    %factor = memref.load %k[%i] : memref<300xi64>
    %p = memref.atomic_rmw muli %factor, %product[%b] : (i64, memref<40xi64>) -> i64
    %term = memref.load %y[%i] : memref<300xbf16>
    %s = memref.atomic_rmw addf %term, %sum[%b] : (bf16, memref<40xbf16>) -> bf16
  }
  return
}
