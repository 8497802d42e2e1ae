// wavefronts 361 exact --precision default
!a0 = memref<16x15xi32>
!a1 = memref<15x15xi32>
func.func @f(%a0: !a0, %a1: !a1) {
  affine.for %v0 = affine_map<() -> ((0))>() to affine_map<() -> ((15))>() step 1 {
    %v1 = affine.apply affine_map<(d0) -> ((d0 * -1 + 14))>(%v0)
    affine.for %v2 = affine_map<(d0) -> ((d0 + 1))>(%v1) to affine_map<() -> ((15))>() step 1 {
      %v3 = affine.load %a0[%v1 + 0, %v2 + -1] : !a0
      %v4 = affine.load %a0[%v1 + 0, %v2 + 0] : !a0
      %v5 = arith.maxsi %v4, %v3 : i32
      affine.store %v5, %a0[%v1 + 0, %v2 + 0] : !a0
      %v6 = affine.load %a0[%v1 + 1, %v2 + 0] : !a0
      %v7 = affine.load %a0[%v1 + 0, %v2 + 0] : !a0
      %v8 = arith.cmpi slt, %v7, %v6 : i32
      %v9 = arith.select %v8, %v6, %v7 : i32
      affine.store %v9, %a0[%v1 + 0, %v2 + 0] : !a0
      affine.if affine_set<(d0, d1) : ((d0 * -1 + d1 + -2) >= 0)>(%v1, %v2) {
        %v10 = affine.load %a1[%v1 + 0, %v2 + 0] : !a1
        %v11 = affine.load %a0[%v1 + 1, %v2 + -1] : !a0
        %v12 = arith.addi %v11, %v10 : i32
        %v13 = affine.load %a0[%v1 + 0, %v2 + 0] : !a0
        %v14 = arith.maxsi %v13, %v12 : i32
        affine.store %v14, %a0[%v1 + 0, %v2 + 0] : !a0
      } else {
        %v15 = affine.load %a0[%v1 + 1, %v2 + -1] : !a0
        %v16 = affine.load %a0[%v1 + 0, %v2 + 0] : !a0
        %v17 = arith.cmpi slt, %v16, %v15 : i32
        %v18 = arith.select %v17, %v15, %v16 : i32
        affine.store %v18, %a0[%v1 + 0, %v2 + 0] : !a0
      }
      affine.for %v19 = affine_map<(d0) -> ((d0 + 1))>(%v1) to affine_map<(d0) -> ((d0 + 0))>(%v2) step 1 {
        %v20 = affine.load %a0[%v1 + 0, %v2 + 0] : !a0
        %v21 = affine.load %a0[%v1 + 0, %v19 + 0] : !a0
        %v22 = affine.load %a0[%v19 + 0, %v2 + 0] : !a0
        %v23 = arith.addi %v21, %v22 : i32
        %v24 = arith.maxsi %v20, %v23 : i32
        affine.store %v24, %a0[%v1 + 0, %v2 + 0] : !a0
      }
    }
  }
  return
}
