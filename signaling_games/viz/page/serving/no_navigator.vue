<template><span></span></template>
