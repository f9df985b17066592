// Uses the report as a teacher would, and leaves what it saw in the page.
(() => {
  const seen = [];
  const pots = document.querySelectorAll(".students")[1];
  const names = () => [...pots.tBodies[0].rows].filter((row) => row.offsetHeight > 0).map((row) => row.dataset.name);
  const set = (selector, value, event) => {
    document.querySelector(selector).value = value;
    document.querySelector(selector).dispatchEvent(new Event(event));
  };
  const open = (element) => {
    document.querySelector("dialog").close();
    element.click();
    return document.querySelector("dialog[open]");
  };

  for (const order of ["lowest first", "highest first"]) {
    pots.querySelector("[data-sort=score]").click();
    seen.push(`${order}: ${[...pots.querySelectorAll(".mark")].map((cell) => cell.textContent)}`);
  }
  set("#verdict", "CE", "change");
  seen.push(`compile errors: ${names()}`);
  set("#verdict", "", "change");
  set("#search", "IMPOSSIBLE", "input");
  seen.push(`found by mistake: ${names()}`);
  set("#search", "", "input");

  seen.push(`levels drawn: ${open(pots.querySelector("[data-name=student-2] .cell")).querySelectorAll(".level").length}`);
  const grid = open(document.querySelector("[data-name=student-2] .cell"));
  seen.push(`routes drawn: ${grid.querySelectorAll(".grid .route").length}`);
  seen.push(`diff: ${grid.querySelector(".expected").textContent} ${grid.querySelector(".actual").textContent}`);
  const hostile = open(pots.querySelector("[data-name^='<b'] .cell"));
  seen.push(`markup is text: ${hostile.textContent.includes("</template><\/script><img src=x")}`);
  seen.push(`injected elements: ${document.querySelectorAll("img, #injected").length}`);
  document.body.appendChild(document.createElement("samp")).textContent = `${seen.join("\n")}\n`;
})();
