// Node loads this before a rewritten program. It copies the output, and reports what ends the run.
"use strict";

const fs = require("fs");

const calls = require("./calls.cjs");
const { linesOf } = require("./detail.cjs");
const { call, supplyNodes } = require("./direct-call.cjs");

/** @param {unknown} data */
function copy(data) {
  if (typeof data !== "string" && !(data instanceof Uint8Array)) return;
  calls.reportPosition();
  calls.send("P", 0, data);
}

// A pipe's queue would be lost at `process.exit`, which a terminal does not have.
const handle = Reflect.get(process.stdout, "_handle");
if (handle && handle.setBlocking) handle.setBlocking(true);
process.stdout.write = new Proxy(process.stdout.write, {
  apply(write, stream, args) {
    copy(args[0]);
    return Reflect.apply(write, stream, args);
  },
});

// A snapshot is the same on every system.
Object.defineProperty(require("os"), "EOL", { value: "\n" });

let isWriting = false;
for (const name of ["writeSync", "writeFileSync"]) {
  const tapped = new Proxy(Reflect.get(fs, name), {
    apply(write, receiver, args) {
      // One of these may call the other.
      if (isWriting || (args[0] !== 1 && args[0] !== "/dev/stdout"))
        return Reflect.apply(write, receiver, args);
      copy(args[1]);
      isWriting = true;
      try {
        return Reflect.apply(write, receiver, [1, ...args.slice(1)]);
      } finally {
        isWriting = false;
      }
    },
  });
  Reflect.set(fs, name, tapped);
}

// Baekjoon runs a program in the root folder, so many leave out the first slash.
const STDIN = process.platform === "win32" ? 0 : "/dev/stdin";
fs.readFileSync = new Proxy(fs.readFileSync, {
  apply(read, receiver, [file, ...rest]) {
    const isStdin = ["/dev/stdin", "dev/stdin", "./dev/stdin"].includes(file);
    return Reflect.apply(read, receiver, [isStdin ? STDIN : file, ...rest]);
  },
});

process.on("uncaughtException", (/** @type {unknown} */ error) => {
  if (process.listenerCount("uncaughtException") > 1) return;
  const isError = error instanceof Error;
  const text = isError
    ? `${error.name}: ${error.message}`
    : `uncaught ${typeof error === "object" ? "object" : String(error)}`;
  const kind = text.includes("Maximum call stack") ? "s" : "e";
  calls.send("F", linesOf(error)[0] || 0, `${kind}${Number(calls.reportUnwound(error))}${text}`);
  process.exit(1);
});

// These tell the outermost call of a function that is switched off from the calls inside it.
let isSwitchedOffOpen = false;
const stepIn = () => !isSwitchedOffOpen && (isSwitchedOffOpen = true);
const stepOut = () => (isSwitchedOffOpen = false);

Object.defineProperty(globalThis, "$recurtrace", {
  value: { ...calls, call, stepIn, stepOut, supplyNodes },
});
