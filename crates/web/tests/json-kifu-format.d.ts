// The part of json-kifu-format that the tests use. The package has no types of its own.

declare module "json-kifu-format" {
  type Parse = (text: string) => { kifu: { header: Record<string, string>; moves: { move?: object }[] } };
  const library: { JKFPlayer: { parseCSA: Parse; parseKI2: Parse } };
  export default library;
}
