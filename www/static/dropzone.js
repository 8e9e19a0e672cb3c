// The part of a form that takes a bot's file, and suggests a name for the bot.

import { find } from "./page.js";

const LARGEST_FILE = 16 * 1024 * 1024;

/**
 * @param {HTMLFormElement} form
 * @param {(file: File) => void} [onChoice] is not told of a file that is too large
 * @returns {() => Promise<Blob>} reads the chosen file
 */
export function setUpDropzone(form, onChoice) {
  const dropzone = find(form, ".dropzone", HTMLElement);
  const fileInput = find(form, "[name=file]", HTMLInputElement);
  const nameInput = find(form, "[name=name]", HTMLInputElement);
  const [title, hint] = [find(dropzone, "strong", HTMLElement), find(dropzone, "small", HTMLElement)];
  const [emptyTitle, emptyHint] = [title.textContent, hint.textContent];
  let suggestedName = "";

  function showFile() {
    const file = fileInput.files?.[0];
    title.textContent = file?.name ?? emptyTitle;
    hint.textContent = file ? `${Math.ceil(file.size / 1000)} kB · drop or click to change` : emptyHint;
    if (!file) return;
    find(form, ".form-error", HTMLElement).textContent = "";
    if (nameInput.value === suggestedName) {
      suggestedName = [...file.name.replace(/^@+|\.[^.]*$/g, "")].slice(0, nameInput.maxLength).join("");
      nameInput.value = suggestedName;
    }
    if (file.size <= LARGEST_FILE) onChoice?.(file);
  }

  // A file may be dropped anywhere on the page.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropzone.classList.add("dragging");
  });
  addEventListener("dragleave", () => dropzone.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    dropzone.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    fileInput.files = event.dataTransfer.files;
    showFile();
    form.scrollIntoView({ block: "nearest" });
  });
  fileInput.addEventListener("change", showFile);
  // The browser restores the fields when the user comes back to the page.
  addEventListener("pageshow", showFile);

  return async () => {
    const file = fileInput.files?.[0];
    if (!file) throw new Error("choose your bot's file");
    // The server would refuse it too, but a browser that is still sending does not show the answer.
    if (file.size > LARGEST_FILE) throw new Error("the file is larger than the limit of 16 MiB; build it with --release");
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error("the file has changed since it was chosen, or is a folder; choose it again, or zip the folder");
    });
    return new Blob([bytes]);
  };
}
