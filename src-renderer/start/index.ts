export { default as StartScreen } from './StartScreen.vue'
