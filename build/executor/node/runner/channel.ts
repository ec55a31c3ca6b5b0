import { Buffer } from 'node:buffer'
import { readSync, writeSync } from 'node:fs'
import { deserialize } from 'node:v8'
import { encode, HEADER_BYTES } from '../frames.ts'
import { CHANNEL, type Questions, type RunnerMessage } from '../protocol.ts'

// The channel blocks. So a message is out before a cell can hang, and the event loop holds only the lesson's own work.

const [read, write] = [readSync, writeSync]

let isBetweenJobs = false

export function send(message: RunnerMessage): void {
  // Only work that a lesson left running could speak now.
  if (isBetweenJobs && message.type !== 'started') leave('leaves work running')
  isBetweenJobs = message.type === 'done'
  writeFrame(message)
}

/** Has the command end this process, and tells it what the last lesson did to make that necessary. */
export function leave(reason: string): never {
  try {
    writeFrame({ type: 'retired', reason })
    // On Windows, a lesson's own processes can be found only while this one lives.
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

export function ask<Type extends keyof Questions>(
  type: Type,
  question: Questions[Type]['ask'],
): Questions[Type]['answer'] {
  send({ type, ...question } as RunnerMessage)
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

const { pid, platform } = process
const kill = process.kill.bind(process)

/** Ends this process and all that it started, without running a lesson's exit handlers. */
export function exit(): never {
  for (;;) kill(platform === 'win32' ? pid : -pid, 'SIGKILL')
}
