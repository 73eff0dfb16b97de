// The players of a game in its form: a line for each, and under them whatever else each has a cell for.

import type { FormSeat, Question } from "../generated";
import { Box, type Boxes, Fold } from "./Asked";
import { toggled } from "./parts";

interface Props {
  seats: FormSeat[];
  questions: Question[];
  boxes: Boxes;
  /** The boxes that must be in sight. */
  needed: string[];
  sharers: number[];
  tick(sharers: number[]): void;
}

export function Seats({ seats, questions, boxes, needed, sharers, tick }: Props) {
  const asked = new Map(questions.map((question) => [question.name, question]));
  const box = (name: string, inputMode?: "numeric") => {
    const question = asked.get(name);
    return question && <Box question={question} boxes={boxes} aria-label={name} inputMode={inputMode} />;
  };
  const more = seats.flatMap((seat) => seat.more).filter((name) => asked.has(name));
  const hasTicks = seats.some(({ power }) => power !== null);
  return (
    <>
      <div class={hasTicks ? "seats" : "seats without-ticks"}>
        <div class="seat quiet" aria-hidden="true">
          <span>Power</span>
          <span>Player</span>
          <span>Centres</span>
          {hasTicks && <span>Won or drew</span>}
        </div>
        {seats.map(({ player, centres, power }) => (
          <div key={player} class={power !== null && sharers.includes(power) ? "seat tinted" : "seat"}>
            <strong>{player}</strong>
            {box(player)}
            {box(centres, "numeric")}
            {power === null ? (
              hasTicks && <span />
            ) : (
              <input
                type="checkbox"
                aria-label={`${player} won or drew`}
                checked={sharers.includes(power)}
                onChange={() => tick(toggled(sharers, power))}
              />
            )}
          </div>
        ))}
      </div>
      <p class="quiet small">Centres may be left blank. Type First &gt; Second for a replacement, or - for nobody.</p>
      {more.length > 0 && (
        <Fold
          summary="More about each player"
          isNeeded={more.some((name) => needed.includes(name) || asked.get(name)?.is_usual)}
        >
          {seats.map(({ player, more: his }) => (
            <div key={player} class="seat-more">
              <strong>{player}</strong>
              {his
                .filter((name) => asked.has(name))
                .map((name) => (
                  <div key={name} class="field">
                    <span aria-hidden="true">{name.slice(player.length + 2)}</span>
                    {box(name)}
                  </div>
                ))}
            </div>
          ))}
        </Fold>
      )}
    </>
  );
}
