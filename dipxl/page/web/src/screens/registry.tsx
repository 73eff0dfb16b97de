// The screens, and the menu's groups. A new job is a module in dipxl/page/jobs, a view here, and a line below.

import type { ComponentChildren, FunctionComponent } from "preact";
import type { OpenBook } from "../generated";
import { Checks } from "./Checks";
import { Circuits } from "./Circuits";
import { Columns } from "./Columns";
import { EventScreen } from "./event/EventScreen";
import { Import } from "./Import";
import { Lists } from "./Lists";
import { Merge } from "./Merge";
import { Overview } from "./Overview";
import { Publish } from "./Publish";
import { Games, OtherSheets, Players } from "./Records";
import { Reports } from "./Reports";
import { Result } from "./Result";
import { Settings } from "./Settings";
import { Sheets } from "./Sheets";
import { WhatIf } from "./WhatIf";

export interface Screen {
  /** What follows # in its address. */
  id: string;
  label: string;
  /** For `Icon`. */
  icon: string;
  View: FunctionComponent<{ book: OpenBook }>;
  /** False while this keeper has no need of it. The menu then shows it quietly. */
  isUsual?(book: OpenBook): boolean;
  badge?(book: OpenBook): ComponentChildren;
}

function toMend({ errors, warnings }: OpenBook) {
  if (!errors && !warnings) return null;
  return <span class={`badge ${errors ? "error" : "warning"}`}>{(errors + warnings).toLocaleString("en")}</span>;
}

export const SCREENS: [Screen, ...Screen[]] = [
  { id: "overview", label: "Overview", icon: "M4 11l8-7 8 7v9h-5v-6H9v6H4z", View: Overview },
  { id: "reports", label: "Reports", icon: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 10v9", View: Reports },
  { id: "checks", label: "Checks", icon: "M4 4h16v16H4zM8 12l3 3 5-6", View: Checks, badge: toMend },
  { id: "result", label: "Add a result", icon: "M12 5v14M5 12h14", View: Result },
  { id: "games", label: "Games", icon: "M8 6h12M8 12h12M8 18h12M4 6h.01M4 12h.01M4 18h.01", View: Games },
  { id: "players", label: "Players", icon: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21a8 6 0 0 1 16 0", View: Players },
  { id: "what-if", label: "What if", icon: "M4 8h16M4 16h16M9 5v6M15 13v6", View: WhatIf },
  { id: "copy", label: "Take in a copy", icon: "M3 6h18v13H3zM3 7l9 7 9-7", View: Merge },
  { id: "publish", label: "Publish", icon: "M21 4 3 11l7 3 3 7zM10 14l11-10", View: Publish },
  { id: "import", label: "Import games", icon: "M14 4h6v16h-6M3 12h11m-4-4 4 4-4 4", View: Import },
  {
    id: "event",
    label: "Tournament",
    icon: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v2a3 3 0 0 0 3 3m10-5h3v2a3 3 0 0 1-3 3m-5 4v5m-4 0h8",
    View: EventScreen,
    isUsual: (book) => book.has_events,
  },
  {
    id: "circuits",
    label: "Circuits",
    icon: "M3 20v-8h6v8M9 20V6h6v14M15 20v-5h6v5M2 20h20",
    View: Circuits,
    isUsual: (book) => book.has_circuits,
  },
  {
    id: "lists",
    label: "Further lists",
    icon: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
    View: Lists,
    isUsual: (book) => book.has_lists,
  },
  {
    id: "other-sheets",
    label: "Other sheets",
    icon: "M8 3h12v14H8zM4 7v14h12",
    View: OtherSheets,
    isUsual: () => false,
  },
  {
    id: "sheets",
    label: "Add sheets",
    icon: "M6 3h8l5 5v13H6zM12.5 11v7M9 14.5h7",
    View: Sheets,
    isUsual: () => false,
  },
  { id: "columns", label: "Columns", icon: "M4 5h16v14H4zM9 5v14M15 5v14", View: Columns, isUsual: () => false },
  {
    id: "settings",
    label: "Settings",
    icon: "M12 3l8 4v10l-8 4-8-4V7zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    View: Settings,
    isUsual: () => false,
  },
];

/** The ids in each of the menu's groups, in order. Every other screen is under Set up. */
const PLACES: Record<string, string[]> = {
  "See and share": ["overview", "reports", "what-if", "publish"],
  "Keep the records": ["result", "games", "players", "checks", "import", "copy"],
  "Run events": ["event", "circuits"],
};

export const GROUPS = [
  ...Object.entries(PLACES).map(([title, ids]) => ({
    title,
    screens: ids.flatMap((id) => SCREENS.filter((screen) => screen.id === id)),
  })),
  { title: "Set up", screens: SCREENS.filter(({ id }) => !Object.values(PLACES).flat().includes(id)) },
];
