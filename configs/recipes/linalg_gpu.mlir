// Linalg on tensors for a GPU, with upstream transforms only. Each matrix product becomes
//
//   forall tiles of C, block_m x block_n                blocks of 16 x 16 threads
//     load a rows x columns tile of C                   each thread, into registers
//     for slices of K, block_k deep
//       copy the slices of A and B to shared memory     all threads together, then a barrier
//       for k: tile += outer product of A and B         then a barrier
//     store the tile
//
// M and N are padded to whole tiles first. K is not, since adding a zero would turn -0 into +0.
// Every other linalg op gets a kernel with one thread for each point of its parallel loops.
// The first value of each knob is its default.

!op = !transform.any_op
!value = !transform.any_value
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %rows = transform.tune.knob<"rows"> options = [4, 1, 2, 6, 8] -> !int
    %columns = transform.tune.knob<"columns"> options = [4, 1, 2, 8] -> !int
    %block_k = transform.tune.knob<"block_k"> options = [16, 8, 32, 64] -> !int
    %block_m, %block_n = transform.smt.constrain_params(%rows, %columns, %block_k)
        : (!int, !int, !int) -> (!int, !int) {
    ^bb0(%m: !smt.int, %n: !smt.int, %k: !smt.int):
      %threads = smt.int.constant 16
      %height = smt.int.mul %m, %threads
      %width = smt.int.mul %n, %threads
      // A kernel may declare 48 KiB of shared memory, which holds this many f32.
      %most = smt.int.constant 12288
      %edge = smt.int.add %height, %width
      %staged = smt.int.mul %edge, %k
      %fits = smt.int.cmp le %staged, %most
      smt.assert %fits
      smt.yield %height, %width : !smt.int, !smt.int
    }

    %linalg = transform.include @to_linalg failures(propagate) (%root) : (!op) -> !op
    transform.include @tile_for_blocks failures(propagate) (%linalg, %block_m, %block_n)
        : (!op, !int, !int) -> ()
    %pads = transform.structured.match ops{["tensor.pad"]} in %linalg : (!op) -> !op
    transform.structured.rewrite_in_destination_passing_style %pads : (!op) -> !op
    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %linalg
        {bufferize_function_boundaries = true, allow_return_allocs_from_loops = true,
         memcpy_op = "linalg.copy"} : (!op) -> !op
    transform.include @simplify failures(propagate) (%module) : (!op) -> ()

    %grids = transform.structured.match attributes {product} in %module : (!op) -> !op
    transform.foreach %grids : !op {
    ^bb0(%grid: !op):
      transform.include @schedule_block failures(propagate) (%grid, %block_k) : (!op, !int) -> ()
    }

    %launched = transform.include @launch_others failures(propagate) (%module) : (!op) -> !op
    %functions = transform.structured.match ops{["func.func"]} in %launched : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      transform.include @keep_tiles_in_registers failures(propagate) (%function) : (!op) -> ()
    }

    // Shared memory is declared as globals of the kernel's own module.
    %sunk = transform.apply_registered_pass "gpu-launch-sink-index-computations" to %launched
        : (!op) -> !op
    %outlined = transform.apply_registered_pass "gpu-kernel-outlining" to %sunk : (!op) -> !op
    %shared = transform.structured.match ops{["memref.alloca"]} attributes {shared} in %outlined
        : (!op) -> !transform.op<"memref.alloca">
    transform.memref.alloca_to_global %shared : (!transform.op<"memref.alloca">) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @tile_for_blocks(%module: !op {transform.readonly},
      %block_m: !int {transform.readonly}, %block_n: !int {transform.readonly}) {
    %floats = transform.collect_matching @is_float_product in %module : (!op) -> !op
    %integers = transform.collect_matching @is_integer_product in %module : (!op) -> !op
    %candidates = transform.merge_handles %floats, %integers : !op
    %singles, %batches = transform.foreach %candidates : !op -> !op, !op {
    ^bb0(%candidate: !op):
      %single = transform.collect_matching @has_product_loops in %candidate : (!op) -> !op
      %batch = transform.collect_matching @has_batch_loops in %candidate : (!op) -> !op
      transform.yield %single, %batch : !op, !op
    }
    // "0x0" is a zero of any element type.
    %single, %single_pads, %single_copies = transform.structured.pad %singles
        pad_to_multiple_of [%block_m, %block_n]
        {padding_dimensions = [0, 1], padding_values = ["0x0", "0x0", "0x0"], copy_back_op = "none"}
        : (!op, !int, !int) -> (!op, !op, !op)
    %single_tiles, %planes = transform.structured.tile_using_forall %single
        tile_sizes [%block_m, %block_n] (mapping = [#gpu.block<y>, #gpu.block<x>])
        : (!op, !int, !int) -> (!op, !op)

    %batch, %batch_pads, %batch_copies = transform.structured.pad %batches
        pad_to_multiple_of [%block_m, %block_n]
        {padding_dimensions = [1, 2], padding_values = ["0x0", "0x0", "0x0"], copy_back_op = "none"}
        : (!op, !int, !int) -> (!op, !op, !op)
    %generic = transform.structured.generalize %batch : (!op) -> !op
    %batch_tiles, %stacks = transform.structured.tile_using_forall %generic
        tile_sizes [1, %block_m, %block_n]
        (mapping = [#gpu.block<z>, #gpu.block<y>, #gpu.block<x>]) : (!op, !int, !int) -> (!op, !op)
    transform.apply_patterns to %stacks {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !op

    // Handles do not survive bufferization, and attributes do.
    %grids = transform.merge_handles %planes, %stacks : !op
    transform.annotate %grids "product" : !op
    transform.yield
  }

  transform.named_sequence @schedule_block(%grid: !op {transform.consumed},
                                           %block_k: !int {transform.readonly}) {
    %tile = transform.structured.match interface{LinalgOp} in %grid : (!op) -> !op
    %slice, %slices = transform.structured.tile_using_for %tile tile_sizes [0, 0, %block_k]
        : (!op, !int) -> (!op, !op)
    // Where K is less than a slice, this shrinks the buffers to what is written.
    transform.apply_patterns to %grid {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !op
    %staged = transform.structured.promote %slice {operands_to_promote = [0, 1], use_alloca,
        memory_space = #gpu.address_space<workgroup>} : (!op) -> !op
    %copies = transform.structured.match ops{["linalg.copy"]} in %grid : (!op) -> !op
    transform.structured.tile_using_forall %copies num_threads [16, 16]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %share, %threads = transform.structured.tile_using_forall %staged num_threads [16, 16]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %steps = transform.structured.tile_using_for %share tile_sizes [0, 0, 1]
        : (!op) -> (!op, !op)
    transform.structured.vectorize %step : !op
    transform.annotate %steps "steps" : !op

    // A barrier follows each forall over threads.
    %launch = transform.gpu.map_forall_to_blocks %grid generate_gpu_launch : (!op) -> !op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [16, 16, 1]
        : (!op) -> !op
    %moves = transform.structured.match ops{["linalg.copy"]} in %mapped : (!op) -> !op
    transform.structured.convert_to_loops %moves : (!op) -> !op
    %buffers = transform.structured.match ops{["memref.alloca"]} in %mapped : (!op) -> !op
    transform.annotate %buffers "shared" : !op
    transform.include @lower_vectors failures(propagate) (%mapped) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @launch_others(%root: !op {transform.consumed}) -> !op {
    // The threads of a block along an op's first parallel loops; later loops get one each.
    %shape = transform.tune.knob<"other_threads">
        options = [[8, 32], [64], [2, 128], [1, 8, 32], [4, 8, 8], [1, 4, 8, 8]]
        -> !transform.any_param
    %loops = transform.apply_registered_pass "convert-linalg-to-parallel-loops" to %root
        : (!op) -> !op
    %tiled = transform.apply_registered_pass "scf-parallel-loop-tiling"
        with options = {"parallel-loop-tile-sizes" = %shape, "no-min-max-bounds" = true}
        to %loops : (!op, !transform.any_param) -> !op
    %functions = transform.structured.match ops{["func.func"]} in %tiled : (!op) -> !op
    %mapped = transform.apply_registered_pass "gpu-map-parallel-loops"
        with options = {"mapping-policy" = "innermost-first"} to %functions : (!op) -> !op
    %launched = transform.apply_registered_pass "convert-parallel-loops-to-gpu" to %tiled
        : (!op) -> !op
    transform.yield %launched : !op
  }

  transform.named_sequence @keep_tiles_in_registers(%function: !op {transform.consumed}) {
    // Transfers are hoisted only where their buffer has no views.
    transform.apply_patterns to %function {
      transform.apply_patterns.memref.fold_memref_alias_ops
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    %loops = transform.structured.match ops{["scf.for"]} in %function : (!op) -> !op
    transform.apply_licm to %loops : !op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %function : (!op) -> !op
    // Four steps of K read a row of A with one load.
    %steps = transform.structured.match attributes {steps} in %hoisted : (!op) -> !op
    transform.loop.unroll %steps {factor = 4} : !op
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
    transform.yield %candidate : !op
  }

  transform.named_sequence @is_integer_product(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !op
    }
    transform.yield %candidate : !op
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
    // With K = 1, that loop would be folded away together with the batch's.
    %one = transform.param.constant 1 -> !int
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.dim %op[0] {parallel} : !op
      %depth = transform.match.structured.dim %op[3] : (!op) -> !int
      transform.match.param.cmpi gt %depth, %one : !int
    }
    transform.yield %candidate : !op
  }

  transform.named_sequence @has_loops(
      %candidate: !op {transform.readonly}, %loops: !int {transform.readonly},
      %m: !int {transform.readonly}, %n: !int {transform.readonly}, %k: !int {transform.readonly}) {
    // One on memrefs has no result, and cannot be padded.
    %result = transform.get_result %candidate[0] : (!op) -> !value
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
}
