// The service worker: it keeps the site's FILES, so that after one visit it needs no network.
// A new EDITION takes over only once every tab of the old one is closed, so the two never mix.

const PREFIX = `stepsolver ${registration.scope} `;
const CACHE = PREFIX + EDITION;

async function keep() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => {
      const response = await fetch(file, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
      // Some hosts redirect index.html, and a page cannot be opened from a redirected response.
      await cache.put(file, new Response(await response.blob()));
    }),
  );
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
