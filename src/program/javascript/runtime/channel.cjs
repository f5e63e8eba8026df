// Sends events to recurtrace. recording/events.rs and run/channel.rs describe the format.
//
// Node cannot map a file. So the first events go straight down the pipe, and once there are many,
// they gather in shared memory that a second thread copies to the tail file now and then.
"use strict";

const { constants, openSync, writeSync } = require("fs");
const path = require("path");

const FOLDER = process.env.RECURTRACE_FOLDER || "";
const HEADER_BYTES = 16;
const EVENT_HEADER_BYTES = 9;
const UNGATHERED_EVENTS = 10000;

const pipe = openSync(process.env.RECURTRACE_PIPE || "", constants.O_WRONLY);
const shared = new SharedArrayBuffer(1 << 16);
const tail = Buffer.from(shared);
// The bytes sent and the bytes held, each as a low and a high half.
const counts = new Uint32Array(shared, 0, 4);
let sent = 0;
let untilGathering = UNGATHERED_EVENTS;

/** @param {Buffer} bytes */
function sendDownPipe(bytes) {
  for (let done = 0; done < bytes.length;) done += writeSync(pipe, bytes, done);
  sent += bytes.length;
  counts[2] = 0;
  counts[1] = sent / 2 ** 32;
  counts[0] = sent;
}

function flush() {
  sendDownPipe(tail.subarray(HEADER_BYTES, HEADER_BYTES + counts[2]));
}

function startCopying() {
  const { Worker } = require("worker_threads");
  const workerData = { shared, file: path.join(FOLDER, "tail") };
  new Worker(path.join(__dirname, "copier.cjs"), { workerData, execArgv: [] }).unref();
}

/**
 * @param {string} letter
 * @param {number} number
 * @param {string | Uint8Array} payload
 */
function send(letter, number, payload) {
  const most = EVENT_HEADER_BYTES + 3 * payload.length;
  if (HEADER_BYTES + counts[2] + most > tail.length) flush();
  const fits = HEADER_BYTES + most <= tail.length;
  const target = fits ? tail : Buffer.alloc(most);
  const start = fits ? HEADER_BYTES + counts[2] : 0;
  const at = start + EVENT_HEADER_BYTES;
  const length =
    typeof payload === "string"
      ? target.write(payload, at)
      : (target.set(payload, at), payload.length);
  target[start] = letter.charCodeAt(0);
  target.writeUInt32LE(length, start + 1);
  target.writeUInt32LE(number, start + 5);
  if (fits) counts[2] += EVENT_HEADER_BYTES + length;
  else sendDownPipe(target.subarray(0, at + length));
  if (untilGathering > 0) flush();
  // The thread starts early, so that it is running by the time that it is needed.
  if (--untilGathering === UNGATHERED_EVENTS / 2) startCopying();
}

process.on("exit", () => {
  flush();
  untilGathering = Infinity;
});

module.exports = { FOLDER, send };
