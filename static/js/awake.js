// Keeps the screen lit during play. Browsers offer this only over https, and may refuse on a low battery.

let lock = null;
let asking = false;

async function stayAwake() {
  if (document.hidden || asking || lock?.released === false) return;
  asking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  asking = false;
}

// The lock is lost whenever the page is hidden, and Safari grants it only after a tap.
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
