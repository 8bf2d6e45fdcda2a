// Waits for the GM to answer "This is me".

setInterval(async () => {
  const page = await (await fetch(location.href)).text();
  if (!page.includes("data-waiting")) location.reload();
}, 1000);
