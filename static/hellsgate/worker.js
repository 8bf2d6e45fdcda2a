// The service worker of one seat. It serves a copy of that seat's page only when the server does not answer.
//
// It holds the version of the static files, so an upgrade brings a new worker, which drops old copies.

const PAGE = self.registration.scope;
const FILES = new URL(self.STATIC, PAGE).href;
const COPY = `${PAGE} ${self.STATIC}`;
const PATIENCE = 3000;

async function dropCopies(but) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${PAGE} `) && name !== but);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** The server's answer. A refusal ends the copy for good, and so does a page of another version. */
async function fetchPage(request) {
  const response = await fetch(request);
  if (response.status >= 500) return response;
  const text = response.ok ? await response.clone().text() : "";
  if (text.includes(self.STATIC)) {
    const copy = new Response(text.replace("<html", "<html data-offline-copy"), { headers: response.headers });
    await (await caches.open(COPY)).put(PAGE, copy);
  } else if (response.ok || [403, 404, 410].includes(response.status)) {
    await dropCopies();
    if (!response.ok) await self.registration.unregister();
  }
  return response;
}

async function open(event) {
  const fetched = fetchPage(event.request);
  event.waitUntil(fetched.catch(() => {}));
  const answer = await Promise.race([fetched.catch(() => {}), new Promise((end) => setTimeout(end, PATIENCE))]);
  if (answer?.status < 500) return answer;
  return (await caches.match(PAGE, { cacheName: COPY })) ?? fetched;
}

const keptFile = (url) => caches.match(url, { cacheName: COPY, ignoreVary: true });

async function keep({ data: { files, shown, outdated }, source }) {
  if (outdated || !(await keptFile(PAGE))) await fetchPage(PAGE);
  if (!(await keptFile(PAGE))) return;
  const cache = await caches.open(COPY);
  for (const url of files) if (url.startsWith(FILES) && !(await keptFile(url))) await cache.add(url);
  source.postMessage(shown);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(dropCopies(COPY).then(() => self.clients.claim())));
// If the signal goes meanwhile, the page asks again when it returns.
self.addEventListener("message", (event) => event.waitUntil(keep(event).catch(() => {})));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate" && url.split(/[?#]/)[0] === PAGE) event.respondWith(open(event));
  else if (url.startsWith(FILES)) event.respondWith(keptFile(url).then((kept) => kept ?? fetch(event.request)));
});
