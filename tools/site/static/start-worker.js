// index.html runs this first, so that MicroPython starts while the seat page is still loading.

export const startedWorker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
export const workerFailure = new Promise((resolve) => (startedWorker.onerror = resolve));
