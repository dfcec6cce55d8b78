export { syntaxOf } from './model/type-choices'
export { default as TypeBuilder } from './TypeBuilder.vue'
