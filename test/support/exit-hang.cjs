// After `provokeHang`, a process hangs at exit unless it collects its garbage. This needs the flags in safe-exit.test.ts.

// The compiler allocates a number on the heap for each of these reads.
globalThis.half = { fraction: 0.5 };
const reads = `const constant = half; ${'constant.fraction;'.repeat(8000)}`;
const readers = Array.from({ length: 3 }, (_, id) => new Function('run', `if (!run) return ${id}; ${reads}`));
readers.forEach(new Function('f', '%PrepareFunctionForOptimization(f); f(true); f(true);'));
const compileInBackground = new Function('f', '%OptimizeFunctionOnNextCall(f, "concurrent"); f(false);');

/** Leaves the heap past its limit, as a search may, and a compiler thread that will need more of it. */
globalThis.provokeHang = () => {
  readers.forEach(compileInBackground);
  globalThis.array = new Uint8Array(24 * 2 ** 20);
};
