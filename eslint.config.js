import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-restricted-globals": ["error", "event", "name", "top", "length", "status", "open", "close", "stop"],
      "no-restricted-syntax": [
        "error",
        { selector: "Program > VariableDeclaration[kind!='const']", message: "A module keeps no state." },
        { selector: "Program > ExpressionStatement", message: "Importing a module does nothing." },
      ],
      "prefer-const": "error",
    },
  },
];
