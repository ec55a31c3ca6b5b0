import { Buffer } from 'node:buffer'
import { deserialize, serialize } from 'node:v8'

// Messages on the socket between the command and a runner: a 32-bit length, then the message in V8's serialization.

export const HEADER_BYTES = 4

/** JSON would not do, since a lesson can add `toJSON` to a prototype. */
export function encode(message: unknown): Buffer {
  const body = serialize(message)
  const frame = Buffer.allocUnsafe(HEADER_BYTES + body.length)
  frame.writeUInt32LE(body.length)
  body.copy(frame, HEADER_BYTES)
  return frame
}

/** Makes a listener for a stream's chunks, which calls `receive` with each whole message. */
export function decoder<Message>(receive: (message: Message) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = []
  let held = 0
  let needed = HEADER_BYTES
  return (chunk) => {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) return
    let bytes = chunks.length > 1 ? Buffer.concat(chunks) : chunk
    for (;;) {
      needed = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE())
      if (bytes.length < needed) break
      receive(deserialize(bytes.subarray(HEADER_BYTES, needed)))
      bytes = bytes.subarray(needed)
    }
    chunks = bytes.length > 0 ? [bytes] : []
    held = bytes.length
  }
}
