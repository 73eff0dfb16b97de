// The buttons beside a message, by which the keeper does what it says. Python chooses them.

import type { Remedy } from "../generated";
import { act } from "../jobs";
import { downloadBook } from "../saving";

function RemedyButton({ remedy: { label, setting, screen } }: { remedy: Remedy }) {
  if (screen) {
    return (
      <a class="button" href={`#${screen}`}>
        {label}
      </a>
    );
  }
  const press = () => (setting ? act("settings.set_one", { name: setting[0], typed: setting[1] }) : downloadBook());
  return (
    <button type="button" onClick={press}>
      {label}
    </button>
  );
}

export function Remedies({ remedies = [] }: { remedies?: Remedy[] }) {
  if (!remedies.length) return null;
  return (
    <div class="actions">
      {remedies.map((remedy) => (
        <RemedyButton key={remedy.label} remedy={remedy} />
      ))}
    </div>
  );
}
