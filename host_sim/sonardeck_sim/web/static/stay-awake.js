// Keeps a phone's screen on while its player only listens and watches.
//
// Browsers offer a wake lock only to HTTPS and loopback pages, and phones reach the table by plain
// HTTP. There, a silent video plays behind the page, since a screen stays on while a video plays.
// WebKit counts only a video that has an audio track, is not muted and does not loop.

export function keepScreenAwake() {
  const stayAwake = navigator.wakeLock ? makeLockHolder() : makeVideoPlayer();
  // Both need a touch or a key first, and both end when the page is hidden.
  for (const gesture of ["pointerup", "touchend", "keydown"]) addEventListener(gesture, stayAwake);
  document.addEventListener("visibilitychange", () => document.hidden || stayAwake());
  if (navigator.wakeLock) stayAwake();
}

function makeLockHolder() {
  let lock;
  return async () => {
    if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
  };
}

function makeVideoPlayer() {
  let audio, video;
  return () => {
    audio ??= new AudioContext();
    video ??= makeVideo(audio);
    audio.resume();
    if (video.paused) video.play().catch(() => {}); // If it is refused, the next touch tries again.
  };
}

function makeSilentTrack(audio) {
  const source = new ConstantSourceNode(audio, { offset: 0 });
  const destination = audio.createMediaStreamDestination();
  source.connect(destination);
  source.start();
  return destination.stream.getAudioTracks()[0];
}

function makeVideo(audio) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const stream = canvas.captureStream();
  stream.addTrack(makeSilentTrack(audio));
  const drawFrame = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
  drawFrame();
  setInterval(drawFrame, 1000);
  const video = Object.assign(document.createElement("video"), {
    className: "stay-awake",
    playsInline: true,
    srcObject: stream,
  });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  return video;
}
