// The bar along the top: the workbook's name, Undo, and the ways to save.

import { useEffect } from "preact/hooks";
import type { OpenBook } from "../generated";
import { act } from "../jobs";
import { openFile } from "../opening";
import { canSaveInPlace, downloadBook, saveInPlace } from "../saving";
import { hasDrafts, isDownloaded } from "../unsaved";
import { FileButton } from "./FileButton";
import { Icon } from "./Icon";

const undo = () => act("versions.undo", {});
const redo = () => act("versions.redo", {});

/** Inside a text box, Ctrl+Z belongs to the text. */
function onKey(event: KeyboardEvent) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  const action = key === "s" ? downloadBook : key === "z" && !isTyping ? (event.shiftKey ? redo : undo) : undefined;
  if (action) {
    event.preventDefault();
    action();
  }
}

/** What is not saved, in a few words. Blank if everything is. */
function whatIsUnsaved(book: OpenBook): string {
  if (!book.is_saved) return isDownloaded() ? "Check your downloads" : "Not saved yet";
  return hasDrafts() ? "A form is half typed" : "";
}

function Tools({ book, canOpen }: { book: OpenBook; canOpen: boolean }) {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const unsaved = whatIsUnsaved(book);
  return (
    <>
      <p class="bar-file">
        <strong>{book.name}</strong>
        <a href="#saving" class={unsaved ? "is-unsaved" : ""}>
          {unsaved || "Nothing to save"}
        </a>
      </p>
      <div class="bar-tools">
        {canOpen && <FileButton take={([file]) => openFile(file)}>Open</FileButton>}
        <button type="button" disabled={!book.steps.length} title={book.steps.at(-1)} onClick={undo}>
          <Icon path="M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3" />
          Undo
        </button>
        <button type="button" disabled={!book.undone} title={book.undone || undefined} onClick={redo}>
          <Icon path="m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3" />
          Redo
        </button>
        {canSaveInPlace() && (
          <button type="button" title={`Write over ${book.name}. You may be asked to find it.`} onClick={saveInPlace}>
            Save in place
          </button>
        )}
      </div>
      <button type="button" class="gold" onClick={downloadBook}>
        <Icon path="M12 4v11m-5-4 5 5 5-5M5 20h14" />
        Download
      </button>
    </>
  );
}

export function Bar({ book, canOpen }: { book?: OpenBook; canOpen: boolean }) {
  return (
    <header class="bar">
      <span class="brand">
        <Icon path="M4 6h16M4 12h11M4 18h6" />
        <span>dipxl</span>
      </span>
      {book && <Tools book={book} canOpen={canOpen} />}
    </header>
  );
}
