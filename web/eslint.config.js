import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const message = "A mod's text must stay text.";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message }));

export default [
  { ignores: ["web/dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { hooks },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "hooks/rules-of-hooks": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-restricted-syntax": ["error", { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message }],
    },
  },
  { files: ["web/*.js", "tests/browser/*.js"], languageOptions: { globals: globals.node } },
];
