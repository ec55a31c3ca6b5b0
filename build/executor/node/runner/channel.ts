import { Buffer } from 'node:buffer'
import { readSync, writeSync } from 'node:fs'
import { deserialize } from 'node:v8'
import { encode, HEADER_BYTES } from '../framing.ts'
import { type Answers, CHANNEL, type Question, type RunnerMessage } from '../protocol.ts'

// Reads and writes are synchronous. So a message is sent before a cell can hang, and the event loop holds only the
// lesson's own work.

// Taken before `node:fs` is patched.
const [read, write] = [readSync, writeSync]

let isBetweenJobs = false

export function send(message: RunnerMessage): void {
  // Only work that a lesson left running could send a message now.
  if (isBetweenJobs && message.type !== 'started') retireNow('leaves work running')
  isBetweenJobs = message.type === 'done'
  writeFrame(message)
}

/** Asks the command to kill this process. `reason` completes the sentence "The lesson …". */
export function retireNow(reason: string): never {
  try {
    writeFrame({ type: 'retired', reason })
    // On Windows, a lesson's child processes can be found only while this one lives.
    for (;;) readBytes(1)
  } finally {
    exit()
  }
}

function writeFrame(message: RunnerMessage): void {
  const frame = encode(message)
  for (let sent = 0; sent < frame.length; ) sent += write(CHANNEL, frame, sent)
}

export function receive<Message>(): Message {
  return deserialize(readBytes(readBytes(HEADER_BYTES).readUInt32LE()))
}

export function ask<Asked extends Question>(question: Asked): Answers[Asked['type']] {
  send(question)
  return receive()
}

function readBytes(count: number): Buffer {
  const bytes = Buffer.allocUnsafe(count)
  for (let filled = 0; filled < count; ) {
    const added = read(CHANNEL, bytes, filled, count - filled, null)
    if (added === 0) exit()
    filled += added
  }
  return bytes
}

/** The command finds `cause` in our stderr. */
export function crash(cause: string): never {
  write(2, cause)
  exit()
}

const { pid, platform } = process
const kill = process.kill.bind(process)

/** Kills this process and its process group, without running a lesson's exit handlers. */
function exit(): never {
  for (;;) kill(platform === 'win32' ? pid : -pid, 'SIGKILL')
}
