// Loads the chunks of the bundled command with the bytecode that the build kept, which halves the time to a first
// answer. Node can do this itself only from version 22.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const chunks = new Map();

/** Bytecode fits only the Node that made it. Any other finds none, and compiles as usual. */
function bytecodeFile(file) {
  return `${file}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

/** The `require` of every chunk. */
function load(name) {
  if (!name.startsWith('./') || !name.endsWith('.js')) return require(name);
  const file = join(__dirname, name);
  if (!chunks.has(file)) {
    const source = `(function (exports, require, module, __filename) {${readFileSync(file, 'utf8')}\n})`;
    const cachedData = existsSync(bytecodeFile(file)) ? readFileSync(bytecodeFile(file)) : undefined;
    const script = new Script(source, { filename: file, cachedData });
    const chunk = { exports: {} };
    chunks.set(file, { script, chunk });
    script.runInThisContext()(chunk.exports, load, chunk, file);
  }
  return chunks.get(file).chunk.exports;
}

/** Keeps the bytecode of every function that has run. */
function saveBytecode() {
  for (const [file, { script }] of chunks) writeFileSync(bytecodeFile(file), script.createCachedData());
}

module.exports = { load, saveBytecode };
