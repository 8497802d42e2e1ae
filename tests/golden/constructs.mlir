// What tests/inputs lacks of the constructs of a task's source. It is only imported, never run.
func.func @constructs(%f: memref<64xf32>, %d: memref<64xf64>, %h: memref<64xf16>,
                      %b: memref<64xbf16>, %n: memref<64xi32>, %t: memref<64xi1>,
                      %x: memref<64xf32>, %k: memref<64xi32>, %at: memref<8xindex>,
                      %wide: memref<4096xf32>, %out: memref<6x6xf32>) {
  // Each form of a float literal.
  %f0 = arith.constant 0.1 : f32
  %f1 = arith.constant -0.0 : f32
  %f2 = arith.constant 0.333333343 : f32
  %f3 = arith.constant 9.99999974E-6 : f32
  %f4 = arith.constant 1.23456791E-3 : f32
  %f5 = arith.constant 16777216.0 : f32
  %f6 = arith.constant 123456.789 : f32
  %f7 = arith.constant 1.0e30 : f32
  %f8 = arith.constant 3.40282347E+38 : f32
  %f9 = arith.constant 0x00000001 : f32
  %f10 = arith.constant 0x7FC00001 : f32
  %d0 = arith.constant 0.1 : f64
  %d1 = arith.constant 0.30000000000000004 : f64
  %d2 = arith.constant 123456789000.0 : f64
  %d3 = arith.constant 1.2345678e20 : f64
  %d4 = arith.constant 4.9406564584124654E-324 : f64
  %d5 = arith.constant 0xFFF0000000000000 : f64
  %h0 = arith.constant 0.1 : f16
  %h1 = arith.constant 65504.0 : f16
  %h2 = arith.constant 0x7C00 : f16
  %b0 = arith.constant 0.1 : bf16
  %b1 = arith.constant 0xFF80 : bf16
  affine.for %i = 0 to 4 {
    affine.store %f0, %f[%i * 16 + 0] : memref<64xf32>
    affine.store %f1, %f[%i * 16 + 1] : memref<64xf32>
    affine.store %f2, %f[%i * 16 + 2] : memref<64xf32>
    affine.store %f3, %f[%i * 16 + 3] : memref<64xf32>
    affine.store %f4, %f[%i * 16 + 4] : memref<64xf32>
    affine.store %f5, %f[%i * 16 + 5] : memref<64xf32>
    affine.store %f6, %f[%i * 16 + 6] : memref<64xf32>
    affine.store %f7, %f[%i * 16 + 7] : memref<64xf32>
    affine.store %f8, %f[%i * 16 + 8] : memref<64xf32>
    affine.store %f9, %f[%i * 16 + 9] : memref<64xf32>
    affine.store %f10, %f[%i * 16 + 10] : memref<64xf32>
    affine.store %d0, %d[%i * 16 + 0] : memref<64xf64>
    affine.store %d1, %d[%i * 16 + 1] : memref<64xf64>
    affine.store %d2, %d[%i * 16 + 2] : memref<64xf64>
    affine.store %d3, %d[%i * 16 + 3] : memref<64xf64>
    affine.store %d4, %d[%i * 16 + 4] : memref<64xf64>
    affine.store %d5, %d[%i * 16 + 5] : memref<64xf64>
    affine.store %h0, %h[%i * 16 + 0] : memref<64xf16>
    affine.store %h1, %h[%i * 16 + 1] : memref<64xf16>
    affine.store %h2, %h[%i * 16 + 2] : memref<64xf16>
    affine.store %b0, %b[%i * 16 + 0] : memref<64xbf16>
    affine.store %b1, %b[%i * 16 + 1] : memref<64xbf16>
  }

  // Operations with a syntax of their own, and every predicate.
  affine.for %i = 0 to 2 {
    %u = affine.load %x[%i] : memref<64xf32>
    %v = affine.load %x[%i + 2] : memref<64xf32>
    %p = affine.load %k[%i] : memref<64xi32>
    %q = affine.load %k[%i + 2] : memref<64xi32>
    %least = arith.minnumf %u, %v : f32
    %fused = math.fma %least, %u, %v : f32
    %quotient = arith.divui %p, %q : i32
    %float = arith.uitofp %quotient : i32 to f32
    %clamped = math.clampf %fused to [%u, %float] : f32
    %bits = arith.bitcast %clamped : f32 to i32
    %whole = arith.fptoui %v : f32 to i32
    %most = arith.maxui %bits, %whole : i32
    affine.store %most, %n[%i] : memref<64xi32>
    %t0 = math.isfinite %u : f32
    affine.store %t0, %t[%i * 32 + 0] : memref<64xi1>
    %t1 = math.isinf %u : f32
    affine.store %t1, %t[%i * 32 + 1] : memref<64xi1>
    %t2 = math.isnan %u : f32
    affine.store %t2, %t[%i * 32 + 2] : memref<64xi1>
    %t3 = math.isnormal %u : f32
    affine.store %t3, %t[%i * 32 + 3] : memref<64xi1>
    %t4 = arith.cmpf false, %u, %v : f32
    affine.store %t4, %t[%i * 32 + 4] : memref<64xi1>
    %t5 = arith.cmpf oeq, %u, %v : f32
    affine.store %t5, %t[%i * 32 + 5] : memref<64xi1>
    %t6 = arith.cmpf ogt, %u, %v : f32
    affine.store %t6, %t[%i * 32 + 6] : memref<64xi1>
    %t7 = arith.cmpf oge, %u, %v : f32
    affine.store %t7, %t[%i * 32 + 7] : memref<64xi1>
    %t8 = arith.cmpf olt, %u, %v : f32
    affine.store %t8, %t[%i * 32 + 8] : memref<64xi1>
    %t9 = arith.cmpf ole, %u, %v : f32
    affine.store %t9, %t[%i * 32 + 9] : memref<64xi1>
    %t10 = arith.cmpf one, %u, %v : f32
    affine.store %t10, %t[%i * 32 + 10] : memref<64xi1>
    %t11 = arith.cmpf ord, %u, %v : f32
    affine.store %t11, %t[%i * 32 + 11] : memref<64xi1>
    %t12 = arith.cmpf ueq, %u, %v : f32
    affine.store %t12, %t[%i * 32 + 12] : memref<64xi1>
    %t13 = arith.cmpf ugt, %u, %v : f32
    affine.store %t13, %t[%i * 32 + 13] : memref<64xi1>
    %t14 = arith.cmpf uge, %u, %v : f32
    affine.store %t14, %t[%i * 32 + 14] : memref<64xi1>
    %t15 = arith.cmpf ult, %u, %v : f32
    affine.store %t15, %t[%i * 32 + 15] : memref<64xi1>
    %t16 = arith.cmpf ule, %u, %v : f32
    affine.store %t16, %t[%i * 32 + 16] : memref<64xi1>
    %t17 = arith.cmpf une, %u, %v : f32
    affine.store %t17, %t[%i * 32 + 17] : memref<64xi1>
    %t18 = arith.cmpf uno, %u, %v : f32
    affine.store %t18, %t[%i * 32 + 18] : memref<64xi1>
    %t19 = arith.cmpf true, %u, %v : f32
    affine.store %t19, %t[%i * 32 + 19] : memref<64xi1>
    %t20 = arith.cmpi eq, %p, %q : i32
    affine.store %t20, %t[%i * 32 + 20] : memref<64xi1>
    %t21 = arith.cmpi ne, %p, %q : i32
    affine.store %t21, %t[%i * 32 + 21] : memref<64xi1>
    %t22 = arith.cmpi slt, %p, %q : i32
    affine.store %t22, %t[%i * 32 + 22] : memref<64xi1>
    %t23 = arith.cmpi sle, %p, %q : i32
    affine.store %t23, %t[%i * 32 + 23] : memref<64xi1>
    %t24 = arith.cmpi sgt, %p, %q : i32
    affine.store %t24, %t[%i * 32 + 24] : memref<64xi1>
    %t25 = arith.cmpi sge, %p, %q : i32
    affine.store %t25, %t[%i * 32 + 25] : memref<64xi1>
    %t26 = arith.cmpi ult, %p, %q : i32
    affine.store %t26, %t[%i * 32 + 26] : memref<64xi1>
    %t27 = arith.cmpi ule, %p, %q : i32
    affine.store %t27, %t[%i * 32 + 27] : memref<64xi1>
    %t28 = arith.cmpi ugt, %p, %q : i32
    affine.store %t28, %t[%i * 32 + 28] : memref<64xi1>
    %t29 = arith.cmpi uge, %p, %q : i32
    affine.store %t29, %t[%i * 32 + 29] : memref<64xi1>
  }

  // Indices that are not affine. The digests of their terms set the order of a sum, and Atanh is the
  // last opcode whose number may never change.
  %c0 = arith.constant 0 : index
  %c63 = arith.constant 63 : index
  affine.for %i = 0 to 5 {
    %x0 = affine.load %x[%i + 0] : memref<64xf32>
    %y0 = math.atanh %x0 : f32
    %z0 = arith.fptosi %y0 : f32 to i8
    %s0 = arith.index_cast %z0 : i8 to index
    %x1 = affine.load %x[%i + 1] : memref<64xf32>
    %y1 = math.atanh %x1 : f32
    %z1 = arith.fptosi %y1 : f32 to i8
    %s1 = arith.index_cast %z1 : i8 to index
    %x2 = affine.load %x[%i + 2] : memref<64xf32>
    %y2 = math.atanh %x2 : f32
    %z2 = arith.fptosi %y2 : f32 to i8
    %s2 = arith.index_cast %z2 : i8 to index
    %x3 = affine.load %x[%i + 3] : memref<64xf32>
    %y3 = math.atanh %x3 : f32
    %z3 = arith.fptosi %y3 : f32 to i8
    %s3 = arith.index_cast %z3 : i8 to index
    %x4 = affine.load %x[%i + 4] : memref<64xf32>
    %y4 = math.atanh %x4 : f32
    %z4 = arith.fptosi %y4 : f32 to i8
    %s4 = arith.index_cast %z4 : i8 to index
    %x5 = affine.load %x[%i + 5] : memref<64xf32>
    %y5 = math.atanh %x5 : f32
    %z5 = arith.fptosi %y5 : f32 to i8
    %s5 = arith.index_cast %z5 : i8 to index
    %sum = affine.apply affine_map<(a, b, c, d, e, f) -> (a + b * 2 - c + d * 3 + e - f * 5)>(
        %s0, %s1, %s2, %s3, %s4, %s5)
    %raw = affine.load %at[%i] : memref<8xindex>
    %above = arith.maxsi %raw, %c0 : index
    %inside = arith.minsi %above, %c63 : index
    %where = affine.apply affine_map<(a, b) -> (a mod 7 + (a floordiv 50) mod 3 + b floordiv 3)>(
        %sum, %inside)
    %found = memref.load %wide[%where] : memref<4096xf32>
    affine.store %found, %f[%i] : memref<64xf32>
  }

  // Each fold and spelling of an affine expression.
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %e0 = affine.load %wide[-%i + 9] : memref<4096xf32>
      %e1 = affine.load %wide[%i * -3 + %j + 20] : memref<4096xf32>
      %a1 = arith.addf %e0, %e1 : f32
      %e2 = affine.load %wide[%i * 8 - %j * 2 + 10] : memref<4096xf32>
      %a2 = arith.addf %a1, %e2 : f32
      %e3 = affine.load %wide[%i * 64 + %j - (%j floordiv 4) * 4] : memref<4096xf32>
      %a3 = arith.addf %a2, %e3 : f32
      %e4 = affine.load %wide[%j - (%j floordiv 4) * 4] : memref<4096xf32>
      %a4 = arith.addf %a3, %e4 : f32
      %e5 = affine.load %wide[%i + 9 - %j mod 4] : memref<4096xf32>
      %a5 = arith.addf %a4, %e5 : f32
      %e6 = affine.load %wide[((%i * 4 + %j * 6) mod 12 * 2 + %j) floordiv 4] : memref<4096xf32>
      %a6 = arith.addf %a5, %e6 : f32
      %e7 = affine.load %wide[((%i * 4 + %j * 6) mod 12 * 2 + %j) mod 4] : memref<4096xf32>
      %a7 = arith.addf %a6, %e7 : f32
      %e8 = affine.load %wide[(%i + %j + 1) floordiv 3 + (%i * 5 - %j) mod 7] : memref<4096xf32>
      %a8 = arith.addf %a7, %e8 : f32
      %e9 = affine.load %wide[(%j floordiv 2 + %i) floordiv 3] : memref<4096xf32>
      %a9 = arith.addf %a8, %e9 : f32
      affine.store %a9, %out[%i, %j] : memref<6x6xf32>
    }
  }
  return
}
