// CSR as Fortran has it: offsets and columns count from 1. The arrays hold `index`.
func.func @f(%offsets: memref<51xindex>, %column: memref<600xindex>, %value: memref<600xf64>,
             %x: memref<70xf64>, %y: memref<50xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 50 : index
  %zero = arith.constant 0.0 : f64
  scf.for %i = %c0 to %rows step %c1 {
    %next = arith.addi %i, %c1 : index
    %first = memref.load %offsets[%i] : memref<51xindex>
    %last = memref.load %offsets[%next] : memref<51xindex>
    %begin = arith.subi %first, %c1 : index
    %end = arith.subi %last, %c1 : index
    %sum = scf.for %k = %begin to %end step %c1 iter_args(%s = %zero) -> f64 {
      %j1 = memref.load %column[%k] : memref<600xindex>
      %j = arith.subi %j1, %c1 : index
      %a = memref.load %value[%k] : memref<600xf64>
      %b = memref.load %x[%j] : memref<70xf64>
      %p = arith.mulf %a, %b : f64
      %s1 = arith.addf %s, %p : f64
      scf.yield %s1 : f64
    }
    memref.store %sum, %y[%i] : memref<50xf64>
  }
  return
}
