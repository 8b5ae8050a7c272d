// A file that takes a while to make shows its progress, and says so if it fails.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-slow]");
  if (!link) return;
  event.preventDefault();
  const toasts = document.getElementById("toasts");
  if (toasts.querySelector("progress")) return;
  const line = Object.assign(document.createElement("label"), { className: "toast progress-of", textContent: "Making the file…" });
  const bar = line.appendChild(document.createElement("progress"));
  toasts.replaceChildren(line);

  const request = new XMLHttpRequest();
  request.responseType = "blob";
  request.onprogress = ({ loaded, total }) => total && (bar.value = loaded / total);
  request.onloadend = async () => {
    const header = request.getResponseHeader("Content-Disposition");
    if (!header) {
      const said = request.response?.type.includes("json") && JSON.parse(await request.response.text()).message;
      return toast(said || "The file could not be made. Try again.", "error");
    }
    const encoded = header.match(/filename\*=utf-8''(.*)/i);
    const name = encoded ? decodeURIComponent(encoded[1]) : header.match(/filename="(.*)"/)[1];
    const href = URL.createObjectURL(request.response);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast(`Saved as ${name}`);
  };
  request.open("GET", link.href);
  request.setRequestHeader("Accept", "application/json, */*");
  request.send();
});
