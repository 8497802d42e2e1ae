// loops 928 exact --precision strict
func.func @f(%v0: memref<18x17x17xf16>, %v1: memref<20x17x18xf16>) {
  affine.for %v2 = 0 to 17 step 1 {
    affine.for %v3 = 0 to 5 step 1 {
      %v4 = affine.load %v0[(0 + %v2 * 1 + %v2 * 2) floordiv 1 mod 18, (0 + %v3 * 1) floordiv 1, (0 + %v2 * 1) floordiv 1] : memref<18x17x17xf16>
      %v5 = math.roundeven %v4 : f16
      %v6 = affine.load %v1[(1 + %v3 * 3) floordiv 1, (16 + %v2 * -1) floordiv 1, (1 + %v3 * 3) floordiv 1] : memref<20x17x18xf16>
      %v7 = affine.load %v0[(0 + %v2 * 1) floordiv 1, (0 + %v3 * 1) floordiv 1, (0) floordiv 1] : memref<18x17x17xf16>
      %v8 = arith.subf %v6, %v7 : f16
      %v9 = arith.addf %v5, %v8 : f16
      affine.store %v9, %v1[(0 + %v2 * 1) floordiv 1, (3 + %v3 * 1 + %v3 * 1) floordiv 1, (0 + %v3 * 1) floordiv 1] : memref<20x17x18xf16>
      affine.for %v10 = 0 to affine_map<(d) -> (d + 2)>(%v2) step 1 {
        %v11 = memref.alloca() : memref<20xf16>
        %v12 = arith.constant 4.25 : f16
        linalg.fill ins(%v12 : f16) outs(%v11 : memref<20xf16>)
        %v13 = affine.load %v11[(11 + %v3 * -1 + %v3 * -1) floordiv 1] : memref<20xf16>
        %v14 = affine.load %v0[(3 + %v3 * 2) floordiv 1, (0) floordiv 1, (0 + %v10 * 1) floordiv 2] : memref<18x17x17xf16>
        %v15 = arith.maxnumf %v13, %v14 : f16
        affine.store %v15, %v1[(0 + %v2 * 1) floordiv 1, (0 + %v3 * 1) floordiv 1, (0 + %v10 * 1 + %v3 * 1) floordiv 1 mod 18] : memref<20x17x18xf16>
        %v16 = affine.load %v11[(2 + %v3 * 1) floordiv 1] : memref<20xf16>
        %v17 = arith.constant 1.25 : f16
        %v18 = arith.negf %v17 : f16
        %v19 = affine.load %v0[(0 + %v3 * 1) floordiv 1, (0 + %v2 * 1) floordiv 1, (16 + %v10 * 1 + %v2 * -1) floordiv 2] : memref<18x17x17xf16>
        %v20 = arith.addf %v18, %v19 : f16
        %v21 = arith.divf %v16, %v20 : f16
        affine.store %v21, %v1[(0 + %v3 * 1) floordiv 1, (0 + %v2 * 2) floordiv 2, (0 + %v10 * 1) floordiv 1] : memref<20x17x18xf16>
        %v22 = affine.load %v1[(0 + %v3 * 1) floordiv 1, (0 + %v2 * 2) floordiv 2, (0 + %v10 * 1) floordiv 1] : memref<20x17x18xf16>
        %v23 = affine.load %v1[(1 + %v2 * 1) floordiv 1, (0 + %v3 * 2) floordiv 1, (17 + %v10 * -1 + %v3 * 2) floordiv 1 mod 18] : memref<20x17x18xf16>
        affine.store %v23, %v11[(0) floordiv 1] : memref<20xf16>
      }
    }
  }
  affine.for %v24 = 0 to 16 step 1 {
    affine.for %v25 = 0 to 17 step 1 {
      %v26 = affine.load %v1[(0 + %v24 * 1) floordiv 1, (16 + %v25 * 1 + %v25 * -1) floordiv 2, (0 + %v24 * 1) floordiv 1] : memref<20x17x18xf16>
      %v27 = affine.load %v1[(0 + %v25 * 1) floordiv 1, (15 + %v24 * 1 + %v24 * -1) floordiv 1 mod 17, (0 + %v25 * 1) floordiv 1] : memref<20x17x18xf16>
      %v28 = affine.load %v1[(0 + %v24 * 1) floordiv 1, (0 + %v25 * 1) floordiv 1, (0 + %v24 * 1) floordiv 1] : memref<20x17x18xf16>
      %v29 = arith.addf %v27, %v28 : f16
      %v30 = arith.mulf %v26, %v29 : f16
      %v31 = affine.load %v0[(1 + %v24 * 1) floordiv 1, (0 + %v25 * 3) floordiv 1 mod 17, (3) floordiv 1] : memref<18x17x17xf16>
      %v32 = arith.minimumf %v31, %v30 : f16
      affine.store %v32, %v0[(1 + %v24 * 1) floordiv 1, (0 + %v25 * 3) floordiv 1 mod 17, (3) floordiv 1] : memref<18x17x17xf16>
      %v33 = affine.load %v0[(0 + %v24 * 1 + %v24 * 1) floordiv 2, (0 + %v25 * 1) floordiv 1, (0 + %v24 * 2) floordiv 1 mod 17] : memref<18x17x17xf16>
      %v36 = affine.for %v34 = 0 to 5 step 2 iter_args(%v35 = %v33) -> (f16) {
        %v37 = affine.load %v0[(0 + %v24 * 1) floordiv 1, (0 + %v25 * 1) floordiv 1, (0 + %v34 * 1) floordiv 1] : memref<18x17x17xf16>
        %v38 = arith.maxnumf %v35, %v37 : f16
        affine.yield %v38 : f16
      }
      affine.store %v36, %v1[(0 + %v24 * 1) floordiv 1, (0 + %v25 * 1) floordiv 1, (0 + %v24 * 1) floordiv 1] : memref<20x17x18xf16>
      %v39 = affine.load %v1[(0 + %v24 * 1) floordiv 1, (0 + %v25 * 1) floordiv 1, (0 + %v24 * 1) floordiv 1] : memref<20x17x18xf16>
      %v40 = affine.load %v0[(0 + %v25 * 1) floordiv 1, (0 + %v24 * 1) floordiv 1, (0 + %v25 * 1 + %v25 * 1) floordiv 2] : memref<18x17x17xf16>
      %v41 = arith.mulf %v40, %v39 : f16
      affine.store %v41, %v0[(0 + %v25 * 1) floordiv 1, (0 + %v24 * 1) floordiv 1, (0 + %v25 * 1 + %v25 * 1) floordiv 2] : memref<18x17x17xf16>
    }
  }
  affine.for %v42 = 0 to 16 step 1 {
    %v43 = memref.alloca() : memref<17xf16>
    %v44 = arith.constant 1.25 : f16
    linalg.fill ins(%v44 : f16) outs(%v43 : memref<17xf16>)
    affine.for %v45 = 0 to 16 step 1 {
      %v46 = memref.alloca() : memref<f16>
      %v47 = arith.constant 0.25 : f16
      linalg.fill ins(%v47 : f16) outs(%v46 : memref<f16>)
      %v48 = affine.load %v0[(0 + %v42 * 1) floordiv 1, (0 + %v45 * 1) floordiv 1, (15 + %v42 * -1) floordiv 1] : memref<18x17x17xf16>
      %v49 = affine.load %v1[(0 + %v42 * 1) floordiv 1, (0 + %v45 * 1) floordiv 1, (0 + %v42 * 1) floordiv 1] : memref<20x17x18xf16>
      %v50 = affine.load %v1[(0 + %v45 * 1) floordiv 1, (0 + %v42 * 1) floordiv 1, (0 + %v45 * 1) floordiv 1] : memref<20x17x18xf16>
      %v51 = math.ceil %v50 : f16
      %v52 = arith.addf %v49, %v51 : f16
      %v53 = arith.addf %v48, %v52 : f16
      %v54 = affine.load %v43[(0 + %v45 * 1) floordiv 1] : memref<17xf16>
      %v55 = arith.addf %v54, %v53 : f16
      affine.store %v55, %v43[(0 + %v45 * 1) floordiv 1] : memref<17xf16>
    }
    affine.for %v56 = 1 to 16 step 3 {
      %v57 = affine.load %v1[(-2 + %v42 * 1 + %v56 * 2) floordiv 3, (3) floordiv 4, (0 + %v42 * 1) floordiv 1] : memref<20x17x18xf16>
      %v58 = math.floor %v57 : f16
      %v61 = affine.for %v59 = 0 to 16 step 2 iter_args(%v60 = %v58) -> (f16) {
        %v62 = affine.load %v1[(0 + %v42 * 1) floordiv 1, (-1 + %v56 * 1) floordiv 1, (0 + %v59 * 1) floordiv 1] : memref<20x17x18xf16>
        %v63 = affine.load %v0[(0 + %v42 * 1) floordiv 4, (0 + %v56 * 1) floordiv 1, (0 + %v59 * 2) floordiv 2] : memref<18x17x17xf16>
        %v64 = arith.maximumf %v62, %v63 : f16
        %v65 = arith.subf %v60, %v64 : f16
        affine.yield %v65 : f16
      }
      affine.store %v61, %v43[(-3 + %v56 * 1 + %v56 * 2) floordiv 1 mod 17] : memref<17xf16>
      %v66 = affine.load %v0[(-1 + %v56 * 1) floordiv 1, (0 + %v42 * 1) floordiv 1, (-1 + %v56 * 1) floordiv 1] : memref<18x17x17xf16>
      %v67 = arith.minimumf %v66, %v61 : f16
      affine.store %v67, %v0[(-1 + %v56 * 1) floordiv 1, (0 + %v42 * 1) floordiv 1, (-1 + %v56 * 1) floordiv 1] : memref<18x17x17xf16>
      %v68 = affine.load %v0[(-1 + %v56 * 1) floordiv 1, (0 + %v42 * 1) floordiv 1, (-1 + %v56 * 1) floordiv 1] : memref<18x17x17xf16>
    }
  }
  return
}
