// What the page for the database of Sample.cpp must be, once a browser has it.
"use strict";

const hostile = `</title></svg><script>x=1</script><img src=x>"' onload="x&amp;é`;

function faultsOf(frame) {
  const page = frame.contentDocument;
  const faults = [];
  const expect = (what, got, wanted) => {
    if (JSON.stringify(got) !== JSON.stringify(wanted))
      faults.push(`${what}: ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`);
  };
  const all = (selector, root = page) => [...root.querySelectorAll(selector)];
  const texts = (selector, root) => all(selector, root).map((node) => node.textContent);
  const [measured, estimated] = all("section");

  expect("active or outside content",
    all("script, img, link, iframe, object, [src], [onload], [href]:not([href^='#'])").length, 0);
  expect("broken links", all("a").filter((a) => !page.querySelector(a.hash)).length, 0);
  expect("title", page.title, "lowtune report: <b>&.db");
  expect("device", texts("h2 bdi"), [hostile, "emulator"]);
  expect("path and function", texts(".programs tr:nth-child(3) small bdi", measured),
    [`/${hostile}`, hostile]);
  expect("file and arguments", texts(".programs .name", measured)[2],
    `\ufffd.mlir (a=4x4 ${hostile})`);
  expect("task", texts(".tasks .name", measured),
    ["loops 1, f32", "matmul 100x200 over 200, f32", "softmax 10x1000, f32"]);
  expect("tip", texts(".winner title", measured)[0],
    `matmul 100x200 over 200, f32 (product)\n80\u00a0GFLOP/s, 1\u00a0GB/s, 80 FLOP/byte`);
  expect("knob value", texts(".knobs td code", measured).includes(hostile), true);
  expect("one cause of two failures", texts(".failures summary, .failures td.number", measured),
    [`element 1 is ${hostile}`, "1", "2"]);

  expect("labels of measurements", texts(":is(h2, h3) .badge", measured), Array(8).fill("measured"));
  expect("labels of estimates", texts(":is(h2, h3) .badge", estimated),
    Array(8).fill("estimated, not measured"));
  expect("cautions", [measured, estimated].map((s) => all(".caution", s).length), [0, 2]);

  expect("programs", texts(".programs .outcome", measured),
    ["1.50× slower", "the tuned program failed its check", "4.00× faster", "not timed as a whole",
     "within noise", "not timed as a whole"]);
  expect("headline", texts(".tile b", measured).slice(0, 2), ["1.39× faster", "1 of 6"]);
  expect("tasks", texts(".tasks .outcome"),
    ["no variant passed", "4.00× faster", "5.00× fasterno finals", "no gain"]);
  const [before, after] = all(".programs tbody tr:first-child rect", measured);
  const widthOf = (node) => node.getBoundingClientRect().width;
  expect("bars of the slower program", (widthOf(after) / widthOf(before)).toFixed(2), "1.50");
  const fillOf = (node) => frame.contentWindow.getComputedStyle(node).fill;
  expect("its colour is a gain's", fillOf(after) === fillOf(all("rect.faster")[0]), false);

  expect("curves", all(".record", measured).map((path) => path.getTotalLength() > 200), [true, true]);
  expect("roofs", texts(".roofline .strong", measured), ["80\u00a0GFLOP/s", "8\u00a0GB/s"]);
  expect("a machine's roofs", texts(".roofline .strong", estimated),
    ["8\u00a0TFLOP/s in f32", "4\u00a0TB/s", "1\u00a0TB/s"]);
  expect("layer", texts(".profile td .name"), [hostile]);
  expect("its figures", texts(".profile td.number"),
    ["1", "2\u00a0µs", "100.0%", "4\u00a0TFLOP/s", "50\u00a0GB/s", "50%arithmetic"]);
  expect("effect", texts(".knobs .outcome", estimated), ["3.000×"]);
  const sticksOut = (shape) => {
    const inner = shape.getBoundingClientRect(), outer = shape.closest("svg").getBoundingClientRect();
    return inner.left < outer.left - 2 || inner.right > outer.right + 2 ||
      inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2;
  };
  expect("shapes outside their charts", all("svg > *").filter(sticksOut).map((s) => s.outerHTML), []);
  expect("numbers that are none", page.body.innerHTML.match(/\b(nan|inf)\b/gi), null);
  for (const width of [1280, 400]) {
    frame.width = width;
    expect(`overflow at ${width} pixels`, page.documentElement.scrollWidth > width, false);
  }
  return faults;
}

function checkPage(frame) {
  let faults;
  try {
    faults = faultsOf(frame);
  } catch (error) {
    faults = [error.stack];
  }
  const verdict = document.body.appendChild(document.createElement("pre"));
  verdict.textContent = faults.join("\n") || "all checks passed";
}
