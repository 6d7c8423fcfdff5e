// Scores typed into other matches are still there after one has been saved.

for (const box of document.querySelectorAll(".goals input")) {
  const key = [box.form.getAttribute("action"), box.form.elements.version.value, box.name].join(" ");
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  box.form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
