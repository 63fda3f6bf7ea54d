// The bundler gives a shader as its text.
declare module "*.hlsl" {
  const text: string;
  export default text;
}
declare module "*.hlsli" {
  const text: string;
  export default text;
}
