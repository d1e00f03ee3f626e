// Adds a pair of boxes to the list of problems.
const button = document.getElementById("add-problem");
const total = button.form.elements["form-TOTAL_FORMS"];
const list = document.getElementById("problems");

button.addEventListener("click", () => {
  list.insertAdjacentHTML("beforeend", document.getElementById("new-problem").innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  list.lastElementChild.querySelector("textarea").focus();
});
