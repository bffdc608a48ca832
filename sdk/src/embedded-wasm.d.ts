// The build writes this module: the engine, gzipped, in base64.
declare const embedded: string;
export default embedded;
