// The import box. It holds the file's bytes, and sends them with each review and with the agreement.

const byId = (id) => document.getElementById(id);
const [source, review, trouble, working, chosen] = ["source", "review", "trouble", "working", "chosen"].map(byId);
const { file: picker, text: paste, csrfmiddlewaretoken: token } = source.elements;
const bar = working.querySelector("progress");
const ASK_EVERY = 400;
// What is under review: the bytes or the other campaign, and the files that the bytes came from.
let held = null;
let latest = 0;

function complain(words) {
  const note = { className: "notice error", role: "alert", textContent: words };
  trouble.replaceChildren(Object.assign(document.createElement("p"), note));
  trouble.scrollIntoView({ block: "nearest" });
}

function busy(words, done) {
  working.hidden = !words;
  byId("progress").textContent = words;
  if (done) bar.value = done;
  else bar.removeAttribute("value");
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
  const { name, value, tagName } = review.contains(document.activeElement) ? document.activeElement : {};
  const open = byId("known")?.open;
  review.innerHTML = html;
  byId("known")?.toggleAttribute("open", Boolean(open));
  const same = [...review.elements].find((one) => one.name === name && (tagName === "SELECT" || one.value === value));
  if (same) return same.focus();
  review.querySelector("h2").focus({ preventScroll: true });
  review.scrollIntoView();
}

/** Only XMLHttpRequest tells how far an upload has come. */
function post(query, onUpload) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", `import?${query}`);
    request.setRequestHeader("X-CSRFToken", token.value);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onUpload(loaded / total);
    request.onloadend = () => resolve(request);
    request.send(held.bytes);
  });
}

async function send(agree) {
  const query = new URLSearchParams([...new FormData(review)].filter(([, value]) => value));
  if (agree) query.set("agree", agree);
  if (held.from) query.set("from", held.from);
  const turn = ++latest;
  const doing = agree ? "Importing" : "Reading";
  let answered = false;
  const report = (words, done) => turn === latest && !answered && busy(words, done);
  trouble.replaceChildren();
  busy(`${doing}…`);
  if (!review.firstChild) working.scrollIntoView({ block: "nearest" });
  const asking = setInterval(async () => {
    const [page, pages] = await fetch("import/progress").then((answer) => answer.json()).catch(() => []);
    if (pages) report(`${doing} page ${page} of ${pages}…`, page / pages);
  }, ASK_EVERY);
  const answer = await post(query, (done) => (done < 1 ? report("Sending the file…", done) : report(`${doing}…`)));
  answered = true;
  clearInterval(asking);
  if (turn === latest) receive(answer, agree);
}

function receive({ status, responseText }, agreed) {
  busy("");
  if (status === 422) {
    trouble.innerHTML = responseText;
    return trouble.firstElementChild.focus();
  }
  if (!status) return complain("There is no signal. Try again: nothing is imported twice.");
  if (status === 413) return complain("That file is larger than this server takes. Split it into smaller files.");
  if (status !== 200) return complain("That did not go through. Reload this page and try again.");
  if (agreed) {
    forget();
    source.reset();
  }
  show(responseText);
}

/** The bytes are copied, so that what is imported is what was reviewed, even if the file is saved again. */
async function takeFiles(files, unreadable = "That could not be opened. Choose a file, not a folder.") {
  if (!files.length) return;
  const several = files.length > 1;
  forget(several ? `${files.length} files` : files[0].name);
  // Emptied, the picker also answers when the same file is chosen again, once it has been mended.
  source.reset();
  if (several && !files.every((file) => /\.(json|md|txt)$/i.test(file.name))) {
    return complain("Choose one file at a time. Only JSON files, or notes, go together.");
  }
  const turn = latest;
  // One byte past the limit is enough for the server to say what is wrong.
  const cut = (blob) => blob.slice(0, Number(source.dataset.most) + 1);
  const read = async (file) => (several ? `${await cut(file).text()}\n\n` : cut(file).arrayBuffer());
  const parts = await Promise.all(files.map(read)).catch(() => null);
  if (turn !== latest) return;
  if (!parts) {
    forget();
    return complain(unreadable);
  }
  held = { bytes: cut(new Blob(parts)), files };
  send();
}

/** A file is read afresh. A browser refuses that once the file has been saved again, and so says that it has. */
function takePaste() {
  if (paste.value.trim()) {
    forget();
    held = { bytes: new Blob([paste.value]) };
    send();
  } else if (held?.files) takeFiles(held.files, "The file has changed since you chose it. Choose it again.");
  else complain("Choose a file, or paste something.");
}

picker.addEventListener("change", () => takeFiles([...picker.files]));
paste.addEventListener("input", ({ inputType }) => {
  if (inputType === "insertFromPaste" && paste.value.trim()) takePaste();
  else forget();
});
source.addEventListener("submit", (event) => (event.preventDefault(), takePaste()));
byId("copy")?.addEventListener("submit", (event) => {
  event.preventDefault();
  forget();
  held = { from: event.target.elements.from.value };
  send();
});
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
