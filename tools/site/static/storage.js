// Keeps the console's files in IndexedDB. Each file is { data, modifiedAt }, keyed by its name.
//
// A write is one transaction, so a killed tab leaves the files as they were between two steps of the
// firmware. It commits only if the stored revision is the one that this tab last saw, so a tab can
// never write over what another has saved.

const DATABASE_NAME = "sonardeck";
const DATABASE_VERSION = 1;
const [FILES, STATE] = ["files", "state"];
const REVISION_KEY = "revision";
const RETRY_MS = 3000;

const waitForRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class FileStorage {
  files = new Map();
  #database = null;
  #revision;
  #unsavedNames = new Set();
  #isWriting = false;
  #isLoaded = false;
  #onStatus;

  // `onStatus` gets "saved", "refused", "failed" or "conflict".
  constructor(onStatus) {
    this.#onStatus = onStatus;
  }

  // If this fails nothing is ever written, since that could replace files which were not read.
  async load() {
    try {
      const transaction = await this.#beginTransaction("readonly");
      const store = transaction.objectStore(FILES);
      const requests = [store.getAllKeys(), store.getAll(), transaction.objectStore(STATE).get(REVISION_KEY)];
      const [names, files, revision] = await Promise.all(requests.map(waitForRequest));
      this.files = new Map(names.map((name, index) => [name, files[index]]));
      this.#revision = revision;
      this.#isLoaded = true;
    } catch (error) {
      console.warn("Cannot read IndexedDB:", error);
      this.#onStatus("refused");
    }
  }

  // `changes` has pairs of a name and its bytes, or null for a removed file.
  update(changes) {
    for (const [name, data] of changes) {
      if (data) this.files.set(name, { data, modifiedAt: Date.now() });
      else this.files.delete(name);
      this.#unsavedNames.add(name);
    }
    if (this.#isLoaded && !this.#isWriting) this.#writeUntilSaved();
  }

  async #writeUntilSaved() {
    this.#isWriting = true;
    while (this.#unsavedNames.size) {
      const names = new Set();
      try {
        if (!(await this.#write(names))) return this.#onStatus("conflict"); // #isWriting stays set
        if (!this.#unsavedNames.size) this.#onStatus("saved");
      } catch (error) {
        console.warn("Cannot write to IndexedDB:", error);
        for (const name of names) this.#unsavedNames.add(name);
        this.#database?.close();
        this.#database = null;
        this.#onStatus("failed");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#isWriting = false;
  }

  // Moves the unsaved names into `names`, and writes those files. Returns false on a conflict.
  async #write(names) {
    const transaction = await this.#beginTransaction("readwrite");
    const [store, state] = [transaction.objectStore(FILES), transaction.objectStore(STATE)];
    const storedRevision = await waitForRequest(state.get(REVISION_KEY));
    const isEmpty = storedRevision === undefined; // new, or cleared while this tab was open
    if (!isEmpty && storedRevision !== this.#revision) return false;
    for (const name of isEmpty ? this.files.keys() : this.#unsavedNames) names.add(name);
    this.#unsavedNames.clear();
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    try {
      for (const name of names) {
        if (this.files.has(name)) store.put(this.files.get(name), name);
        else store.delete(name);
      }
      state.put(revision, REVISION_KEY);
    } catch (error) {
      transaction.abort(); // or the earlier puts would be committed
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#revision = revision;
    return true;
  }

  async #beginTransaction(mode) {
    if (!this.#database) {
      const request = indexedDB.open(DATABASE_NAME, DATABASE_VERSION);
      request.onupgradeneeded = () => [FILES, STATE].forEach((name) => request.result.createObjectStore(name));
      this.#database = await waitForRequest(request);
    }
    return this.#database.transaction([FILES, STATE], mode);
  }
}
