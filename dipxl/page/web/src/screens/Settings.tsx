// The Settings sheet. Python declares each setting, and reads what is typed.

import { useId } from "preact/hooks";
import { Refused } from "../components/Problems";
import { Heading } from "../components/parts";
import { draftOf } from "../drafts";
import type { ShownSetting } from "../generated";
import { act, useAnswer } from "../jobs";

function SettingForm({ setting: { name, help, choices, text, default: usual } }: { setting: ShownSetting }) {
  const id = useId();
  const { typed, type: setTyped, drop } = draftOf(`setting ${name}`, text);
  const shared = { id, value: typed, "aria-describedby": `${id}-help` };
  async function set(event: Event) {
    event.preventDefault();
    if (typed !== text && (await act("settings.set_one", { name, typed }))) drop();
  }
  return (
    <form class="setting" onSubmit={set}>
      <label for={id}>{name}</label>
      {choices.length ? (
        <select {...shared} onChange={(event) => setTyped(event.currentTarget.value)}>
          <option value="">{usual ? `Default: ${usual}` : "None"}</option>
          {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input {...shared} type="text" placeholder={usual} onInput={(event) => setTyped(event.currentTarget.value)} />
      )}
      <button type="submit" class="primary" aria-label={`Set ${name}`} disabled={typed === text}>
        Set
      </button>
      <p id={`${id}-help`} class="quiet small">
        {help}
      </p>
    </form>
  );
}

export function Settings() {
  const { value, refusal } = useAnswer("settings.show", {});
  return (
    <>
      <Heading title="Settings">Every one is optional. A blank means the default.</Heading>
      <Refused refusal={refusal} />
      {value && (
        <div class="card">
          {value.map((setting) => (
            <SettingForm key={`${setting.name} ${setting.text}`} setting={setting} />
          ))}
        </div>
      )}
    </>
  );
}
