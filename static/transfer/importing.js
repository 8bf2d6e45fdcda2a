// The import box. It holds the file's bytes, and sends them with each review and with the agreement.

const [source, review, trouble, progress, chosen] = ["source", "review", "trouble", "progress", "chosen"].map((id) =>
  document.getElementById(id),
);
const { file: picker, text: paste, csrfmiddlewaretoken: token } = source.elements;
let held = null;
let latest = 0;

function complain(words) {
  const note = Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: words });
  trouble.replaceChildren(note);
  trouble.scrollIntoView({ block: "nearest" });
}

function busy(words) {
  progress.textContent = words;
  review.ariaBusy = words ? "true" : null;
}

/** Whatever was under review no longer stands. */
function forget(name = chosen.dataset.none) {
  held = null;
  latest++;
  chosen.textContent = name;
  review.replaceChildren();
  trouble.replaceChildren();
  busy("");
}

function show(html) {
  const { id, name, value } = review.contains(document.activeElement) ? document.activeElement : {};
  const open = review.querySelector("details")?.open;
  review.innerHTML = html;
  review.querySelector("details")?.toggleAttribute("open", Boolean(open));
  const same = id ? document.getElementById(id) : [...review.elements].find((one) => one.name === name && one.value === value);
  if (same) return same.focus();
  review.querySelector("h2").focus({ preventScroll: true });
  review.scrollIntoView();
}

async function send(agree) {
  const query = new URLSearchParams({ kind: review.elements.kind?.value ?? "", ...(agree && { agree }) });
  for (const { dataset, value } of review.querySelectorAll("select")) if (value) query.append(`column:${dataset.heading}`, value);
  const headers = { "X-CSRFToken": token.value, "Content-Type": "application/octet-stream" };
  const turn = ++latest;
  trouble.replaceChildren();
  busy(agree ? "Importing…" : "Reading…");
  const answer = await fetch(`import?${query}`, { method: "POST", body: held, headers })
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => ({}));
  if (turn !== latest) return;
  busy("");
  if (answer.status === 422) {
    trouble.innerHTML = answer.html;
    return trouble.firstElementChild.focus();
  }
  if (!answer.status) return complain("There is no signal. Try again: nothing is imported twice.");
  if (answer.status !== 200) return complain("That did not go through. Reload this page and try again.");
  if (agree) {
    forget();
    source.reset();
  }
  show(answer.html);
}

/** The bytes are copied, so that what is imported is what was reviewed, even if the file is saved again. */
async function take(blobs, name) {
  forget(name);
  const turn = latest;
  // One byte past the limit is enough for the server to say what is wrong.
  const cut = (blob) => blob.slice(0, Number(source.dataset.most) + 1);
  const several = blobs.length > 1;
  if (several && !blobs.every((file) => /\.json$/i.test(file.name))) return complain("Choose one file at a time. Only JSON files go together.");
  const parts = await Promise.all(blobs.map(cut).map((blob) => (several ? blob.text() : blob.arrayBuffer()))).catch(() => null);
  if (turn !== latest) return;
  if (!parts) return complain("That could not be opened. Choose a file, not a folder.");
  held = cut(new Blob(parts));
  send();
}

function takeFiles(files) {
  if (!files.length) return;
  take(files, files.length > 1 ? `${files.length} files` : files[0].name);
  // Emptied, the picker also answers when the same file is chosen again, once it has been mended.
  source.reset();
}

function takePaste() {
  if (paste.value.trim()) take([new Blob([paste.value])]);
  else if (held) send();
  else complain("Choose a file, or paste something.");
}

picker.addEventListener("change", () => takeFiles([...picker.files]));
paste.addEventListener("input", ({ inputType }) => (inputType === "insertFromPaste" && paste.value.trim() ? takePaste() : forget()));
source.addEventListener("submit", (event) => (event.preventDefault(), takePaste()));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  takeFiles([...event.dataTransfer.files]);
});

review.addEventListener("change", () => {
  // What the button would import is known again only when the new review is here.
  review.querySelector("[name=agree]")?.setAttribute("disabled", "");
  send();
});
review.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!review.ariaBusy) send(event.submitter.value);
});
