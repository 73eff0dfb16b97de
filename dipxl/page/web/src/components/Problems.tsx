import type { ShownProblem, ShownRefusal } from "../generated";
import { Remedies } from "./Remedies";

export function ProblemText({ problem }: { problem: ShownProblem }) {
  return (
    <>
      <span class={`badge ${problem.level}`}>{problem.level}</span>{" "}
      {problem.where && <strong class="where">{problem.where} </strong>}
      {problem.message}
    </>
  );
}

export function Problems({ problems }: { problems: ShownProblem[] }) {
  if (!problems.length) return null;
  return (
    <ul class="lines">
      {problems.map((problem, at) => (
        <li key={at}>
          <ProblemText problem={problem} />
        </li>
      ))}
    </ul>
  );
}

/** Why a screen has nothing to show. */
export function Refused({ refusal }: { refusal?: ShownRefusal }) {
  if (!refusal) return null;
  return (
    <div class="notice error" role="alert">
      <p>{refusal.message}</p>
      <Problems problems={refusal.problems} />
      <Remedies remedies={refusal.remedies} />
    </div>
  );
}
