// Products of one input become one task, with the same results.

!in = tensor<5x24xf32>
func.func @f(%x: !in, %a: tensor<24x32xf32>, %b: tensor<24x16xf32>, %c: tensor<24x7xf32>, %y: !in,
             %p: tensor<5x32xf32>, %q: tensor<5x16xf32>, %r: tensor<5x7xf32>, %s: tensor<5x7xf32>)
    -> (tensor<5x32xf32>, tensor<5x16xf32>, tensor<5x7xf32>, tensor<5x7xf32>) {
  %0 = linalg.matmul ins(%x, %a : !in, tensor<24x32xf32>) outs(%p : tensor<5x32xf32>) -> tensor<5x32xf32>
  %1 = linalg.matmul ins(%y, %c : !in, tensor<24x7xf32>) outs(%s : tensor<5x7xf32>) -> tensor<5x7xf32>
  %2 = linalg.matmul ins(%x, %b : !in, tensor<24x16xf32>) outs(%q : tensor<5x16xf32>) -> tensor<5x16xf32>
  %3 = linalg.matmul ins(%x, %c : !in, tensor<24x7xf32>) outs(%r : tensor<5x7xf32>) -> tensor<5x7xf32>
  %4 = linalg.abs ins(%3 : tensor<5x7xf32>) outs(%3 : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %0, %2, %4, %1 : tensor<5x32xf32>, tensor<5x16xf32>, tensor<5x7xf32>, tensor<5x7xf32>
}

// RUN: lowtune space %s --target cpu --alternatives join_products=yes | FileCheck %s
// CHECK: 2 tasks
// CHECK: matmul 5x55 over 24
// CHECK: matmul 5x7 over 24

// RUN: rm -f %t.db*
// RUN: lowtune tune %s --target cpu --alternatives join_products=yes --trials 3 --db %t.db 2>&1 | FileCheck %s --check-prefix=TUNED
// RUN: lowtune tune %s --target cuda:sm_80 --emulate --alternatives join_products=yes --trials 2 --db %t.db 2>&1 | FileCheck %s --check-prefix=TUNED
// TUNED-NOT: failed
// TUNED:     agrees with the original
// TUNED-NOT: failed
