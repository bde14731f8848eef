// Node loads this before the program. A second thread drives the main one's profiler.
const {Worker, isMainThread, workerData} = require("worker_threads");

function describe({nodes}) {
  const callers = new Map(nodes.flatMap(node => (node.children || []).map(id => [id, node])));
  const frame = ({callFrame}, line) => {
    const file = callFrame.url.startsWith("file:") ? require("url").fileURLToPath(callFrame.url) : callFrame.url;
    return `  File "${file}", line ${line || callFrame.lineNumber + 1} in ${callFrame.functionName || "(anonymous)"}\n`;
  };
  let text = "";
  for (const node of nodes) {
    // Of a caller, only the line at which its function starts is known.
    let outer = "";
    for (let n = callers.get(node.id), depth = 0; n && depth < 64; n = callers.get(n.id), depth++) outer += frame(n);
    for (const {line, ticks} of node.positionTicks || []) {
      // A tick in V8's own code may lose the innermost call, and fall on its caller's first line.
      const lost = node.children && line === node.callFrame.lineNumber + 1;
      text += ("Stack\n" + (lost ? '  File "", line 0 in V8\n' : frame(node, line) + outer)).repeat(ticks);
    }
  }
  return text;
}

async function trace() {
  const session = new (require("inspector").Session)();
  session.connectToMainThread();
  const post = method => new Promise(resolve => session.post(method, (_, answer) => resolve(answer)));
  setInterval(() => {}, 1000); // an awaited answer does not keep a thread alive
  await post("Profiler.enable");
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
  for (;;) {
    await post("Profiler.start");
    await new Promise(resolve => setTimeout(resolve, 100));
    require("fs").appendFileSync("judge-trace", describe((await post("Profiler.stop")).profile));
  }
}

if (isMainThread) {
  const ready = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, {execArgv: [], workerData: ready}).unref();
  Atomics.wait(ready, 0, 0, 2000);
  // A profiler knows a loop's code only if it saw that compiled, so one must outlast all the others.
  require("inspector").console.profile();
} else if (require.main === module) {
  trace();
}
