// Hands the visitor a file that the page has made.

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
