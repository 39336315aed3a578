import { inflateSync } from "node:zlib";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";
import { type Fact, present, unreadable } from "../core/fact.ts";

const MOST_PIXELS = 40_000_000;
/** The signature, and the length and name of the header that follows it. */
const START = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const SIGNATURE_LENGTH = 8;
const HEADER = { width: 16, height: 20, depth: 24, colours: 25, interlace: 28 };
/** By the header's type of colours. */
const CHANNELS: Readonly<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** The header is read first, since a small file can unpack to more than the memory holds. */
export function readPng(bytes: Buffer): Fact<PNG> {
  if (bytes.length === 0) return unreadable("it is empty");
  if (bytes.length <= HEADER.interlace || !bytes.subarray(0, START.length).equals(START))
    return unreadable("it is not a PNG picture");
  const pixels = bytes.readUInt32BE(HEADER.width) * bytes.readUInt32BE(HEADER.height);
  if (pixels === 0) return unreadable("it has no pixels");
  if (pixels > MOST_PIXELS) return unreadable(`it has more than ${MOST_PIXELS / 1e6} million pixels`);
  if (bytes[HEADER.interlace] !== 0) return unreadable("it is interlaced");
  try {
    checkData(bytes);
    return present(PNG.sync.read(bytes));
  } catch (error) {
    return unreadable(`it is damaged or cut short (${(error as Error).message})`);
  }
}

/** Throws where pngjs would obey a second header, or fill up missing pixels from whatever is in memory. */
function checkData(bytes: Buffer): void {
  const chunks: { type: string; data: Buffer }[] = [];
  // Each has its length, its type, its data and a checksum.
  for (let at = SIGNATURE_LENGTH; at + 8 <= bytes.length; at += 12 + bytes.readUInt32BE(at))
    chunks.push({
      type: bytes.toString("latin1", at + 4, at + 8),
      data: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)),
    });
  const dataOf = (wanted: string) => chunks.flatMap(({ type, data }) => (type === wanted ? [data] : []));
  if (dataOf("IHDR").length > 1) throw new Error("it has two headers");

  const bits = Math.min(bytes.readUInt8(HEADER.depth), 16) * (CHANNELS[bytes.readUInt8(HEADER.colours)] ?? 1);
  const row = 1 + Math.ceil((bytes.readUInt32BE(HEADER.width) * bits) / 8);
  const maxOutputLength = row * bytes.readUInt32BE(HEADER.height);
  if (inflateSync(Buffer.concat(dataOf("IDAT")), { maxOutputLength }).length < maxOutputLength)
    throw new Error("pixels are missing");
}

/**
 * Of two files that `readPng` took, over the area that both have. `tolerance` is the distance of colours, from 0 to 1,
 * up to which they count as one.
 */
export function comparePngs(before: Buffer, after: Buffer, tolerance: number) {
  const [old, now] = [PNG.sync.read(before), PNG.sync.read(after)];
  const [width, height] = [Math.min(old.width, now.width), Math.min(old.height, now.height)];
  function cropped(whole: PNG): Buffer {
    const part = new PNG({ width, height });
    PNG.bitblt(whole, part, 0, 0, width, height, 0, 0);
    return part.data;
  }
  const marked = new PNG({ width, height });
  // Text that moved by a pixel would pass for anti-aliasing.
  const options = { threshold: tolerance, includeAA: true, alpha: 0.25 };
  const pixels = pixelmatch(cropped(old), cropped(now), marked.data, width, height, options);
  return { pixels, width, height, bytes: PNG.sync.write(marked) };
}
