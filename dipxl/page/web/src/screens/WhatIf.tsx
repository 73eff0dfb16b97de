import { useId, useMemo, useState } from "preact/hooks";
import { folded } from "../components/cells";
import { Effects } from "../components/Effects";
import { Refused } from "../components/Problems";
import { Card, Choice, Field, Heading, NotRated, toggled } from "../components/parts";
import { draftOf } from "../drafts";
import type { OpenBook, PastGame, Trial, TriedGame, WhatIfChoices } from "../generated";
import { act, useAnswer } from "../jobs";

const MOST_LISTED = 500;

interface SliderProps {
  label: string;
  real: number;
  range: [number, number];
  unit: string;
  value?: number;
  set(value: number): void;
}

function Slider({ label, real, range, unit, value = real, set }: SliderProps) {
  const id = useId();
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <span>
        <strong>
          {value}
          {unit}
        </strong>
        {value !== real && <span class="quiet">{` (really ${real}${unit})`}</span>}
      </span>
      <input
        id={id}
        type="range"
        min={range[0]}
        max={Math.max(range[1], real)}
        value={value}
        aria-valuetext={`${value}${unit}`}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function GameTicks({ game, tried, set }: { game: PastGame; tried: TriedGame; set(tried?: TriedGame): void }) {
  return (
    <fieldset class="tried">
      <legend>
        {game.name} <span class="quiet">was {game.result}. Tick who wins or draws.</span>
      </legend>
      {game.powers.map(
        (power, at) =>
          game.players[at] && (
            <label key={power} class={tried.sharers.includes(at) && !tried.is_out ? "tick tinted" : "tick"}>
              <input
                type="checkbox"
                disabled={tried.is_out}
                checked={tried.sharers.includes(at)}
                onChange={() => set({ ...tried, sharers: toggled(tried.sharers, at) })}
              />
              <strong>{power}</strong> {game.players[at]}
            </label>
          ),
      )}
      {!tried.sharers.length && !tried.is_out && <p class="quiet small">With nobody ticked, the real result stands.</p>}
      <div class="actions">
        <label class="tick">
          <input type="checkbox" checked={tried.is_out} onChange={() => set({ ...tried, is_out: !tried.is_out })} />
          Take this game out
        </label>
        <button type="button" onClick={() => set(undefined)}>
          Leave it as it was
        </button>
      </div>
    </fieldset>
  );
}

function GameChooser({ games, choose }: { games: PastGame[]; choose(game: PastGame): void }) {
  const [query, setQuery] = useState("");
  const options = useMemo(() => {
    const wanted = folded(query.trim());
    const found = wanted
      ? games.filter((each) => folded([each.name, ...each.players].join("\n")).includes(wanted))
      : games;
    return found.slice(0, MOST_LISTED).map(({ row, name, finished, result }) => (
      <option key={row} value={row}>
        {[name, finished, result].filter(Boolean).join(" · ")}
      </option>
    ));
  }, [games, query]);
  const [row, setRow] = useState("");
  return (
    <div class="fields">
      <Choice
        label="Past game"
        value={row}
        set={(chosen) => {
          setRow(chosen);
          const game = games.find((each) => String(each.row) === chosen);
          if (game) choose(game);
        }}
      >
        <option value="">{options.length === MOST_LISTED ? `The latest ${MOST_LISTED}…` : "Choose…"}</option>
        {options}
      </Choice>
      <Field label="Find by name or player" value={query} set={setQuery} />
    </div>
  );
}

/** What is being tried. A rule that is not here is as it really is. */
interface Trying {
  games: TriedGame[];
  handicap?: number;
  stake?: number;
}

function TrialForm({ choices, reset }: { choices: WhatIfChoices; reset(): void }) {
  const draft = draftOf<Trying>("what if", { games: [] });
  const { handicap, stake } = draft.typed;
  const games = draft.typed.games.filter((tried) => choices.games.some(({ row }) => row === tried.row));
  const tell = (some: Partial<Trying>) => draft.type((old) => ({ ...old, ...some }));
  const setGames = (now: TriedGame[]) => tell({ games: now });
  const setHandicap = (now: number) => tell({ handicap: now === choices.handicap ? undefined : now });
  const setStake = (now: number) => tell({ stake: now === choices.stake ? undefined : now });
  const settings = {
    ...(handicap !== undefined && handicap !== choices.handicap && { Handicap: `${handicap}%` }),
    ...(stake !== undefined && stake !== choices.stake && { Stake: String(stake) }),
  };
  const trial: Trial = { games, settings };
  const { value, refusal, isCurrent } = useAnswer("what_if.show", { trial });

  function startAgain() {
    draft.drop();
    reset();
  }

  function choose({ row, sharers }: PastGame) {
    // A game that was only looked at makes way for the next.
    const others = games.filter((each) => each.row !== row && (!isCurrent || value?.altered.includes(each.row)));
    setGames([games.find((each) => each.row === row) ?? { row, sharers, is_out: false }, ...others]);
  }

  return (
    <div class="pair">
      <div>
        {choices.has_stake && (
          <Card title="Other rules">
            <Slider
              label="Handicap"
              real={choices.handicap}
              range={[0, 100]}
              unit="%"
              value={handicap}
              set={setHandicap}
            />
            <Slider label="Stake" real={choices.stake} range={[1, 200]} unit="" value={stake} set={setStake} />
          </Card>
        )}
        <Card title="Another result">
          <GameChooser games={choices.games} choose={choose} />
          {games.map((tried) => {
            const game = choices.games.find(({ row }) => row === tried.row);
            const set = (now?: TriedGame) => setGames(games.flatMap((each) => (each === tried ? (now ?? []) : each)));
            return game && <GameTicks key={game.row} game={game} tried={tried} set={set} />;
          })}
        </Card>
      </div>
      <Card title="The list as it would be" isStale={!isCurrent}>
        <p>{value?.tried ? `With ${value.tried}.` : "This is the real list. Change something to see who moves."}</p>
        <div class="actions">
          <button
            type="button"
            class="primary"
            disabled={!isCurrent || !value?.tried || !value.is_sound}
            onClick={async () => (await act("what_if.keep", { trial })) && startAgain()}
          >
            Keep this
          </button>
          <button type="button" disabled={!value?.tried && !games.length} onClick={startAgain}>
            Reset
          </button>
        </div>
        <Refused refusal={refusal} />
        {value && <Effects preview={value} />}
      </Card>
    </div>
  );
}

export function WhatIf({ book }: { book: OpenBook }) {
  const { value, refusal } = useAnswer("what_if.choices", book.is_rated ? {} : null);
  const [resets, setResets] = useState(0);
  return (
    <>
      <Heading title="What if">Try another result or other rules. Nothing is kept unless you say so.</Heading>
      {!book.is_rated && <NotRated />}
      <Refused refusal={refusal} />
      {value && (
        <TrialForm key={`${resets} ${book.steps.length}`} choices={value} reset={() => setResets(resets + 1)} />
      )}
    </>
  );
}
