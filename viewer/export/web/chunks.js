// The bytes that chunks.py wrote into the page. Their text is removed, to free its memory.
export function takeChunks(digits) {
  const values = new Uint8Array(128);
  digits.forEach((code, value) => (values[code] = value));
  const texts = [...document.querySelectorAll(".chunk")].map((chunk) => {
    chunk.remove();
    return chunk.textContent;
  });
  const bytes = new Uint8Array((6 * texts.reduce((sum, text) => sum + text.length, 0)) / 7);
  const view = new DataView(bytes.buffer);
  let end = 0;
  for (const text of texts) {
    for (let at = 0; at < text.length; end += 6) {
      let number = 0;
      for (let i = 0; i < 7; i++) number = number * digits.length + values[text.charCodeAt(at++)];
      view.setUint32(end, number, true); // which keeps the low 32 bits
      view.setUint16(end + 4, number / 2 ** 32, true);
    }
  }
  return bytes;
}
