// Linalg on the CPU, with upstream transforms only. Each matrix product becomes
//
//   forall blocks of C, block_m x block_n               threads
//     for slices of K, block_k deep
//       for panels of B, `columns` wide                 packed into a buffer of their own
//         for `rows` rows of A                          the last few are taken one by one
//           load a rows x columns tile of C             masked at the right edge
//           for k: tile += outer product of A and B     in vector registers
//           store the tile
//
// The script works on buffers, so it takes tensors and memrefs alike. K is never padded, since
// adding a zero would turn -0 into +0. The first value of each knob is its default.

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %linalg = transform.include @to_linalg failures(propagate) (%root) : (!op) -> !op
    transform.include @split_batches failures(propagate) (%linalg) : (!op) -> ()
    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %linalg
        {bufferize_function_boundaries = true, allow_return_allocs_from_loops = true} : (!op) -> !op
    transform.include @simplify failures(propagate) (%module) : (!op) -> ()

    %floats = transform.collect_matching @is_float_product in %module : (!op) -> !op
    %integers = transform.collect_matching @is_integer_product in %module : (!op) -> !op
    %products = transform.merge_handles %floats, %integers : !op
    transform.foreach %products : !op {
    ^bb0(%product: !op):
      transform.include @schedule_product failures(propagate) (%product) : (!op) -> ()
    }

    // Fills, biases and the like run on one thread, or in slabs on all. LLVM vectorises them.
    transform.tune.alternatives<"parallel_others"> {
    }, {
      %others = transform.collect_matching @has_parallel_slabs in %module : (!op) -> !op
      transform.structured.tile_using_forall %others num_threads [64] : (!op) -> (!op, !op)
      transform.yield
    }
    transform.include @simplify failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @schedule_product(%product: !op {transform.consumed}) {
    %rows = transform.tune.knob<"rows"> options = [6, 1, 2, 3, 4, 8, 12] -> !int
    %columns = transform.tune.knob<"columns"> options = [16, 8, 32, 48, 64] -> !int
    %block_m = transform.tune.knob<"block_m"> options = [384, 48, 96, 192, 768, 1536] -> !int
    %panels = transform.tune.knob<"panels"> options = [4, 1, 2, 8, 16] -> !int
    %block_k = transform.tune.knob<"block_k"> options = [256, 64, 128, 384, 512, 1024] -> !int
    %block_n = transform.smt.constrain_params(%rows, %columns, %panels)
        : (!int, !int, !int) -> !int {
    ^bb0(%m: !smt.int, %n: !smt.int, %count: !smt.int):
      // The tile must leave some of AVX-512's 32 registers of 16 floats free.
      %tile = smt.int.mul %m, %n
      %most = smt.int.constant 384
      %fits = smt.int.cmp le %tile, %most
      smt.assert %fits
      %width = smt.int.mul %n, %count
      smt.yield %width : !smt.int
    }

    %block, %threads = transform.structured.tile_using_forall %product
        tile_sizes [%block_m, %block_n] : (!op, !int, !int) -> (!op, !op)
    %slice, %slices = transform.structured.tile_using_for %block
        tile_sizes [0, 0, %block_k] : (!op, !int) -> (!op, !op)
    // In a function of its own, a thread's panel and tile are allocated once, on its stack.
    %kernel, %call = transform.loop.outline %slices {func_name = "product_block"}
        : (!op) -> (!op, !op)

    %outlined = transform.structured.match interface{LinalgOp} in %kernel : (!op) -> !op
    %panel, %panel_loop = transform.structured.tile_using_for %outlined
        tile_sizes [0, %columns] : (!op, !int) -> (!op, !op)
    %packed = transform.structured.promote %panel
        {operands_to_promote = [1], use_alloca, alignment = 64} : (!op) -> !op

    %strip, %strips = transform.structured.tile_using_for %packed
        tile_sizes [%rows] : (!op, !int) -> (!op, !op)
    // Peeling fails where no rows are left over.
    transform.sequence %strips : !op failures(suppress) {
    ^bb0(%loop: !op):
      %for = transform.cast %loop : !op to !transform.op<"scf.for">
      %whole, %rest = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!op, !op)
      transform.foreach %rest : !op {
      ^bb0(%last_strip: !op):
        %last = transform.structured.match interface{LinalgOp} in %last_strip : (!op) -> !op
        transform.structured.tile_using_for %last tile_sizes [1] : (!op) -> (!op, !op)
      }
    }
    transform.include @simplify failures(propagate) (%kernel) : (!op) -> ()

    %tiles = transform.collect_matching @has_product_loops in %kernel : (!op) -> !op
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      transform.include @micro_kernel failures(propagate) (%tile, %columns) : (!op, !int) -> ()
    }

    %copies = transform.structured.match ops{["linalg.copy"]} in %kernel : (!op) -> !op
    transform.foreach %copies : !op {
    ^bb0(%copy: !op):
      %row, %loops:2 = transform.structured.tile_using_for %copy
          tile_sizes [1, %columns] : (!op, !int) -> (!op, !op, !op)
      transform.structured.vectorize %row vector_sizes [1, %columns] : !op, !int
    }
    transform.include @lower_vectors failures(propagate) (%kernel) : (!op) -> ()
    transform.bufferization.buffer_loop_hoisting %kernel : !op
    transform.yield
  }

  transform.named_sequence @micro_kernel(%tile: !op {transform.consumed},
                                         %columns: !int {transform.readonly}) {
    %rows = transform.match.structured %tile : (!op) -> !int {
    ^bb0(%op: !op):
      %extent = transform.match.structured.dim %op[0] : (!op) -> !int
      transform.match.structured.yield %extent : !int
    }
    %local = transform.structured.promote %tile
        {operands_to_promote = [2], use_alloca, alignment = 64} : (!op) -> !op
    %step, %steps = transform.structured.tile_using_for %local
        tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    // The buffers of B and C have room for a whole panel, so a narrower one needs no mask here.
    // What the spare lanes compute is never stored.
    transform.structured.vectorize %step vector_sizes [%rows, %columns, 1]
        {assume_dynamic_dims_match_vec_sizes} : !op, !int, !int
    transform.yield
  }

  transform.named_sequence @lower_vectors(%kernel: !op {transform.readonly}) {
    transform.apply_patterns to %kernel {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.sink_ops
    } : !op
    // Outer products become vector.fma. LLVM would not fuse a multiply and an add by itself.
    transform.apply_patterns to %kernel {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.lower_outerproduct
    } : !op
    transform.apply_patterns to %kernel {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }

  // On tensors, each member of a batch becomes a plain product.
  transform.named_sequence @split_batches(%module: !op {transform.readonly}) {
    %batches = transform.collect_matching @has_batch_loops in %module : (!op) -> !op
    %generic = transform.structured.generalize %batches : (!op) -> !op
    %members, %threads = transform.structured.tile_using_forall %generic tile_sizes [1]
        : (!op) -> (!op, !op)
    transform.apply_patterns to %threads {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !op
    transform.yield
  }

  // Leaves only ops that bufferize to loops, with chains of elementwise ones fused.
  transform.named_sequence @to_linalg(%root: !op {transform.consumed}) -> !op {
    %tosa = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %scf = transform.apply_registered_pass "tosa-to-scf" to %tosa : (!op) -> !op
    %named = transform.apply_registered_pass "tosa-to-linalg-named" to %scf : (!op) -> !op
    %generic = transform.apply_registered_pass "tosa-to-linalg" to %named : (!op) -> !op
    %arith = transform.apply_registered_pass "tosa-to-arith"
        with options = {"include-apply-rescale" = true} to %generic : (!op) -> !op
    %tensor = transform.apply_registered_pass "tosa-to-tensor" to %arith : (!op) -> !op
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    transform.structured.decompose_interface %softmax : (!op) -> !op
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
        : (!op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false}
        : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
           !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false}
        : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
           !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
           !transform.op<"tensor.extract_slice">)
    %linalg = transform.apply_registered_pass "convert-elementwise-to-linalg" to %root
        : (!op) -> !op
    %fused = transform.apply_registered_pass "linalg-fuse-elementwise-ops" to %linalg : (!op) -> !op
    transform.yield %fused : !op
  }

  transform.named_sequence @simplify(%scope: !op {transform.readonly}) {
    transform.apply_patterns to %scope {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.yield
  }

  // The matchers. A product is C[m, n] += A[m, k] * B[k, n], named or generic, with any operand
  // transposed or widened.

  transform.named_sequence @is_float_product(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]} : !op
    }
    %product = transform.include @has_product_loops failures(propagate) (%candidate) : (!op) -> !op
    transform.yield %product : !op
  }

  transform.named_sequence @is_integer_product(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !op
    }
    %product = transform.include @has_product_loops failures(propagate) (%candidate) : (!op) -> !op
    transform.yield %product : !op
  }

  transform.named_sequence @has_product_loops(%candidate: !op {transform.readonly}) -> !op {
    %m = transform.param.constant 0 -> !int
    %n = transform.param.constant 1 -> !int
    %k = transform.param.constant 2 -> !int
    %loops = transform.param.constant 3 -> !int
    transform.include @has_loops failures(propagate) (%candidate, %loops, %m, %n, %k)
        : (!op, !int, !int, !int, !int) -> ()
    transform.yield %candidate : !op
  }

  transform.named_sequence @has_batch_loops(%candidate: !op {transform.readonly}) -> !op {
    %m = transform.param.constant 1 -> !int
    %n = transform.param.constant 2 -> !int
    %k = transform.param.constant 3 -> !int
    %loops = transform.param.constant 4 -> !int
    transform.include @has_loops failures(propagate) (%candidate, %loops, %m, %n, %k)
        : (!op, !int, !int, !int, !int) -> ()
    %batch = transform.include @has_parallel_slabs failures(propagate) (%candidate) : (!op) -> !op
    transform.yield %batch : !op
  }

  transform.named_sequence @has_loops(
      %candidate: !op {transform.readonly}, %loops: !int {transform.readonly},
      %m: !int {transform.readonly}, %n: !int {transform.readonly}, %k: !int {transform.readonly}) {
    %byte = transform.param.constant 8 -> !int
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      %rank = transform.match.structured.rank %op : (!op) -> !int
      transform.match.param.cmpi eq %rank, %loops : !int
      %dims:4 = transform.match.structured.classify_contraction_dims %op
          : (!op) -> (!int, !int, !int, !int)
      transform.match.param.cmpi eq %dims#1, %m : !int
      transform.match.param.cmpi eq %dims#2, %n : !int
      transform.match.param.cmpi eq %dims#3, %k : !int
      transform.match.structured.input %op[all] {projected_permutation} : !op
      // A vector packs narrower elements, and a buffer does not.
      %a = transform.match.structured.input %op[0] : (!op) -> !value
      %a_bits = transform.match.structured.elemental_bitwidth %a : (!value) -> !int
      transform.match.param.cmpi ge %a_bits, %byte : !int
      %b = transform.match.structured.input %op[1] : (!op) -> !value
      %b_bits = transform.match.structured.elemental_bitwidth %b : (!value) -> !int
      transform.match.param.cmpi ge %b_bits, %byte : !int
    }
    transform.yield
  }

  // Upstream's tiling is wrong for some subscripts, such as [i + 1] and [9 - i].
  transform.named_sequence @has_parallel_slabs(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.dim %op[0] {parallel} : !op
      transform.match.structured.input %op[all] {projected_permutation} : !op
      transform.match.structured.init %op[all] {projected_permutation} : !op
    }
    transform.yield %candidate : !op
  }
}
