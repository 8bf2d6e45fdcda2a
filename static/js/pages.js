// The pages outside a table: those that wait for something, and actions on their way to a seat.

const PAUSE = 1000;

/** Resolves with the page at an address, once `changed` says so of it. A lost signal only delays it. */
async function awaited(address, changed) {
  for (let pause = PAUSE; ; ) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const asked = performance.now();
    const text = await fetch(address).then((answer) => answer.ok && answer.text()).catch(() => "");
    // A whole LARP may be waiting at once, so a busy server is asked less often.
    pause = Math.min(PAUSE + 20 * (performance.now() - asked), 10 * PAUSE);
    const page = text && new DOMParser().parseFromString(text, "text/html");
    if (page && changed(page)) return page;
  }
}

async function followSharing() {
  for (let box; (box = document.querySelector("[data-follows]")); ) {
    const page = await awaited(box.dataset.follows, (now) => now.forms[0].dataset.phase !== box.dataset.phase);
    box.replaceWith(page.forms[0]);
  }
}

if (document.querySelector("[data-waiting]")) {
  awaited(location.href, (page) => !page.querySelector("[data-waiting]")).then(() => location.reload());
}
followSharing();

// Forms and redirects keep an address's fragment by themselves, and links do not. See carry.js.
if (location.hash.startsWith("#carry=")) {
  for (const link of document.querySelectorAll("a[href^='/']")) link.hash = location.hash;
}

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && target.select());
