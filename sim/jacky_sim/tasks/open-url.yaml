turns: ["Go to example.com."]
expect: {urls: [example.com]}
