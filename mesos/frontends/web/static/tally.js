// The end of a match: the score sheet is counted up a row at a time, and the winner has a moment.

const COUNTING_TIME = 5000;
const LONGEST_ROW = 520;
const CHEERING_TIME = 2400;
const SPARKS = 22;

/** The acts that play the count in `tally`, for the stage. Each has a `time` and a `play`. */
export function countUp(tally) {
  const causes = [...tally.querySelectorAll(".causes > *")];
  const climbers = [...tally.querySelectorAll(".climber")];
  const gains = climbers.map((climber) => climber.dataset.gains.trim().split(" ").map(Number));
  const rows = causes.length - 1; // The last heading names the winner.
  const totalAfter = (own, row) => own.slice(0, row + 1).reduce((sum, gain) => sum + gain, 0);
  const highest = Math.max(1, ...gains.flatMap((own) => own.map((_, row) => totalAfter(own, row))));

  function showRow(row) {
    for (const cause of causes) cause.hidden = cause !== causes[row];
    climbers.forEach((climber, seat) => {
      const [gain, total] = [gains[seat][row] ?? 0, totalAfter(gains[seat], row)];
      const change = climber.querySelector(".change");
      change.textContent = gain ? `${gain > 0 ? "+" : ""}${figure(gain)}` : "";
      change.className = `change ${gain > 0 ? "gain" : "loss"}`;
      climber.querySelector("b").textContent = figure(total);
      climber.style.setProperty("--share", Math.max(0, total) / highest);
    });
  }

  function cheer() {
    showRow(rows);
    tally.classList.add("decided");
    for (const winner of tally.querySelectorAll(".won")) scatterSparks(winner);
  }

  const time = Math.min(LONGEST_ROW, COUNTING_TIME / rows);
  return [
    ...causes.slice(0, rows).map((_, row) => ({ time, sound: "take", play: () => showRow(row) })),
    { time: CHEERING_TIME, sound: "over", play: cheer },
  ];
}

function figure(number) {
  return String(number).replace("-", "−");
}

function scatterSparks(winner) {
  const totem = winner.querySelector(".totem");
  for (let number = 0; number < SPARKS; number++) {
    const spark = totem.cloneNode(true);
    spark.setAttribute("class", "spark");
    spark.firstElementChild.setAttribute("href", "#i-prestige");
    winner.append(spark);
    const angle = (2 * Math.PI * number) / SPARKS;
    const reach = 70 + 110 * Math.random();
    const at = (drop) => `${reach * Math.cos(angle)}px ${reach * Math.sin(angle) + drop}px`;
    spark.animate(
      [
        { translate: "0 0", opacity: 1, easing: "ease-out" },
        { translate: at(0), opacity: 1, offset: 0.45, easing: "ease-in" },
        { translate: at(90), rotate: "200deg", opacity: 0 },
      ],
      { duration: 1500, delay: 400 * Math.random() },
    );
  }
}
