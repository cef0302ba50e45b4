// Caches one whole version of the site, and serves it offline. build.py prepends VERSION and INTEGRITIES.

const CACHE_PREFIX = `sonardeck ${registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + VERSION;
const PAGE_URL = registration.scope;

// Installation fails unless every file is of this version. The previous version then stays in use.
async function cacheVersion() {
  const page = await fetch(PAGE_URL, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(`${VERSION}/`)) throw new Error(`the page at ${PAGE_URL} is not of version ${VERSION}`);
  const requests = Object.entries(INTEGRITIES).map(
    ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }),
  );
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll(requests);
  await cache.put(PAGE_URL, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await skipWaiting();
}

// The latest complete earlier version is kept, since a page of it may still be loading.
async function deleteOldCaches() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  const pages = await Promise.all(names.map((cacheName) => caches.match(PAGE_URL, { cacheName })));
  const keptIndex = pages.findLastIndex(Boolean);
  await Promise.all(names.filter((_, index) => index !== keptIndex).map((name) => caches.delete(name)));
}

async function findResponse(request) {
  const url = request.url.replace(/[?#].*/, "");
  const cacheKey = url === `${PAGE_URL}index.html` ? PAGE_URL : url;
  const options = { ignoreVary: true };
  return (
    (await caches.match(cacheKey, { ...options, cacheName: CACHE_NAME })) ??
    (await caches.match(cacheKey, options)) ??
    fetch(request)
  );
}

addEventListener("install", (event) => event.waitUntil(cacheVersion()));
addEventListener("activate", (event) => event.waitUntil(deleteOldCaches().then(() => clients.claim())));
addEventListener("fetch", (event) => event.respondWith(findResponse(event.request)));
