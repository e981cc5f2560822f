// Prints the hash of the game in a WebAssembly module. Usage: node wasm.js FILE
// The module gets no imports, so it loads only if it needs nothing from a C library.
const bytes = require('fs').readFileSync(process.argv[2]);
const game = new WebAssembly.Instance(new WebAssembly.Module(bytes), {}).exports;
console.log('0x' + BigInt.asUintN(64, game.bare_hash()).toString(16).padStart(16, '0'));
