// Sends a campaign's file, packed so that a long log is a small upload, and shows the server's progress.

const form = document.getElementById("restore");
const [error, status, bar, button] = ["[role=alert]", "[role=status]", "progress", "button"].map((s) => form.querySelector(s));

async function* reports(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Resolves with the server's last word: a link or an error. */
async function restore(file) {
  const { megabytes } = form.dataset;
  if (file.size > megabytes * 2 ** 20) return { error: `The file is larger than ${megabytes} MB.` };
  const response = await fetch(form.action, {
    method: "POST",
    headers: { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value, "Content-Type": "application/gzip" },
    body: await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob(),
  });
  if (response.status === 413) return { error: "The file is too large for this server." };
  if (!response.ok) return { error: "The server did not take the file. Reload this page and try again." };
  for await (const report of reports(response)) {
    if (report.percent === undefined) return report;
    bar.value = report.percent;
    status.textContent = `Restoring: ${report.percent}%. Keep this page open.`;
  }
  throw new Error("cut off");
}

function busy(is) {
  bar.parentElement.hidden = !is;
  error.hidden = button.disabled = is;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  busy(true);
  bar.removeAttribute("value");
  status.textContent = "Sending the file.";
  const lost = { error: "The connection was lost. Reload this page, and if the campaign is not listed, try again." };
  const outcome = await restore(form.elements.file.files[0]).catch(() => lost);
  error.textContent = outcome.error ?? "";
  busy(false);
  if (outcome.link) location.assign(outcome.link);
});
