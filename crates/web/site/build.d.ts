// What the build supplies.

declare module "*.html" {
  const markup: string;
  export default markup;
}

/** The names of the files that hold the module and the workers' script, and what the module says of itself. */
declare const BUILD: {
  version: string;
  module: string;
  worker: string;
  messages: Record<string, Record<string, string>>;
};

/** The files that make up the site. */
declare const PRECACHE: { url: string; revision: string | null }[];
