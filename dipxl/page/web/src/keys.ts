const numbers = new WeakMap<Uint8Array, number>();
let filesSeen = 0;

/** A text that tells one piece of plain data from another, without reading the files in it. */
export function keyOf(data: unknown): string {
  return JSON.stringify(data, (_, each) => {
    if (!(each instanceof Uint8Array)) return each;
    if (!numbers.has(each)) numbers.set(each, filesSeen++);
    return numbers.get(each);
  });
}
