// Two additions with NumPy's broadcasting, whose second shape follows from the first result.
#both = affine_map<(i, j) -> (i, j)>
#last = affine_map<(i, j) -> (j)>
func.func private @add(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sx = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
  %sy = shape.shape_of %y : tensor<?xf32> -> tensor<?xindex>
  %fits = shape.cstr_broadcastable %sx, %sy : tensor<2xindex>, tensor<?xindex>
  %sum = shape.assuming %fits -> tensor<?x?xf32> {
    %s = shape.broadcast %sx, %sy : tensor<2xindex>, tensor<?xindex> -> tensor<?xindex>
    %m = shape.get_extent %s, %c0 : tensor<?xindex>, index -> index
    %n = tensor.extract %s[%c1] : tensor<?xindex>
    %e = tensor.empty(%m, %n) : tensor<?x?xf32>
    %r = linalg.generic {indexing_maps = [#both, #last, #both], iterator_types = ["parallel", "parallel"]}
        ins(%x, %y : tensor<?x?xf32>, tensor<?xf32>) outs(%e : tensor<?x?xf32>) {
    ^bb0(%a: f32, %b: f32, %o: f32):
      %c = arith.addf %a, %b : f32
      linalg.yield %c : f32
    } -> tensor<?x?xf32>
    shape.assuming_yield %r : tensor<?x?xf32>
  }
  return %sum : tensor<?x?xf32>
}
func.func @f(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %once = call @add(%x, %y) : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  %twice = call @add(%once, %y) : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  %s = shape.shape_of %twice : tensor<?x?xf32> -> !shape.shape
  %size = shape.num_elements %s : !shape.shape -> !shape.size
  %n = shape.size_to_index %size : !shape.size
  %shape = tensor.from_elements %n : tensor<1xindex>
  %flat = tensor.reshape %twice(%shape) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %flat, %n : tensor<?xf32>, index
}
