// A file that is chosen as the value of a setting.

const LARGEST_FILE = 512 * 1024;

/**
 * Reads UTF-8, UTF-16 with a byte-order mark, or else what Windows calls ANSI, as `--set` does.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`the file ${file.name} is larger than the limit of 512 KiB`);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error(`the file ${file.name} has changed since it was chosen; choose it again`);
  }));
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  let text;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error(`the file ${file.name} is not a text file; save it as UTF-8`);
  // Without any white space, a file's text would be taken for a name.
  return text.endsWith("\n") ? text : `${text}\n`;
}
